<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>ai.monolex.MonoSurf</id>
  <!-- AppStream demands a permissive licence for this one file. It says nothing of the programs. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>MonoSurf</name>
  <summary>Use websites as commands, with your own login</summary>
  <description>
    <p>
      MonoSurf lets a person, a script or an AI agent use websites as commands, with the person's
      own login. Its tray shows your profiles, logins and sites, and what each may do.
    </p>
  </description>
  <launchable type="desktop-id">ai.monolex.MonoSurf.desktop</launchable>
  <provides>
    <binary>monosurf-tray</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
