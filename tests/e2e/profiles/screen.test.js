import assert from 'node:assert/strict';
import test from 'node:test';
import { openTerminal } from '../support/index.js';
import { setUpProfile } from './support.js';

const SESSION = `trap : INT; echo 'earlier output'; modes=$(stty -g); monosurf profile; code=$?
  [ "$modes" = "$(stty -g)" ] && echo "restored, exit $code"; cat`;

async function openScreen(sandbox) {
  const terminal = await openTerminal(sandbox, ['sh', '-c', SESSION]);
  await terminal.shows(/^ ?work +stopped/m);
  return terminal;
}

test('the profile screen creates, chooses, starts, stops and removes', async (t) => {
  const sandbox = await setUpProfile(t);
  const terminal = await openScreen(sandbox);
  await terminal.type('n../x\n');
  await terminal.shows(/cannot be a name/);
  await terminal.type('nzoox');
  await terminal.press('BSpace', 'Enter');
  await terminal.shows(/^ ?zoo +stopped/m);

  await terminal.press('Down', 'Enter', 's');
  await terminal.shows(/zoo +default +running/);
  const { running, default: isDefault } = await sandbox.info('zoo');
  assert.deepEqual([running, isDefault, (await sandbox.info()).running], [true, true, false]);
  await terminal.press('x');
  await terminal.shows(/zoo +default +stopped/);

  await terminal.press('Up', 'd');
  await terminal.shows(/Delete "work"/);
  await terminal.press('n', 'Down', 'd');
  await terminal.shows(/Delete "zoo"/);
  await terminal.press('y', 'q');
  await terminal.shows(/earlier output\nrestored, exit 0/);
  const left = (await sandbox.monosurf(['profile', 'list', '--json'])).json();
  assert.deepEqual(left.map(({ name }) => name), ['work']);
});

test('the profile screen survives a resize, and restores the terminal on Ctrl-C', async (t) => {
  const terminal = await openScreen(await setUpProfile(t));
  await terminal.tmux('resize-window', '-x', '8', '-y', '2');
  await terminal.shows(/n new/);
  await terminal.tmux('resize-window', '-x', '90', '-y', '20');
  await terminal.shows(/^.*\n(.*\n){2}.*work +stopped.*\n(.*\n){15}.*q quit/);
  await terminal.press('C-c');
  await terminal.shows(/restored/);
  assert.equal(await terminal.tmux('display', '-p', '#{alternate_on} #{cursor_flag}'), '0 1');
});
