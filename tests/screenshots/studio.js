import { startSession } from '../e2e/tray/support/tray.js';

/** One panel along the top, with the tray at its right end. */
const PANEL = `<channel name="xfce4-panel" version="1.0">
  <property name="configver" type="int" value="2"/>
  <property name="panels" type="array">
    <value type="int" value="1"/>
    <property name="panel-1" type="empty">
      <property name="position" type="string" value="p=6;x=0;y=0"/>
      <property name="position-locked" type="bool" value="true"/>
      <property name="length" type="uint" value="100"/>
      <property name="size" type="uint" value="30"/>
      <property name="plugin-ids" type="array">
        <value type="int" value="1"/><value type="int" value="2"/>
      </property>
    </property>
  </property>
  <property name="plugins" type="empty">
    <property name="plugin-1" type="string" value="separator">
      <property name="expand" type="bool" value="true"/>
      <property name="style" type="uint" value="0"/>
    </property>
    <property name="plugin-2" type="string" value="systray"/>
  </property>
</channel>`;

const SETTINGS = `[Settings]
gtk-font-name=Cantarell 11
gtk-enable-animations=0
gtk-cursor-blink=0
gtk-xft-antialias=1
gtk-xft-rgba=none
gtk-xft-hinting=1
gtk-xft-hintstyle=hintslight
`;

/** A desktop with Xfce's real panel, and a camera. `theme` is a value for GTK_THEME. */
export async function startStudio(box, theme) {
  box.env.GTK_THEME = theme;
  box.writeFile('home/.config/gtk-3.0/settings.ini', SETTINGS);
  box.writeFile('home/.config/xfce4/xfconf/xfce-perchannel-xml/xfce4-panel.xml', PANEL);
  const session = await startSession(box);
  const { env } = session;
  const shell = async (line) => (await box.run('sh', ['-c', line], { env })).exits(0);
  await shell('hsetroot -solid "#5b7fa6"');
  box.spawn('sh', ['-c', 'exec /usr/lib/*/xfce4/xfconf/xfconfd'], { env });
  await shell('gdbus wait --session org.xfce.Xfconf');
  const panel = box.spawn('xfce4-panel', ['--disable-wm-check', '--sm-client-disable'], { env });
  box.defer(() => panel.stop('SIGTERM'));
  await shell('gdbus wait --session org.kde.StatusNotifierWatcher');

  /** Saves the area `[x, y, width, height]` of the screen as a PNG, once it has been drawn. */
  async function photograph(file, area) {
    const flags = ['--delay', '1', '--overwrite', '--autoselect', area.join()];
    (await box.run('scrot', [...flags, file], { env })).exits(0);
  }
  return { ...session, photograph };
}
