// @vitest-environment jsdom
import { expect, test } from 'vitest';
import { hostForTest, MANIFEST, pluginThat, textsOf } from './fixture';
import { sendMouse } from './ui/gestures';

test('an obsidian:// address reaches its handler, decoded, while the plugin is on', async () => {
  const host = await hostForTest();
  const calls = [];
  const register = (plugin) => plugin.registerObsidianProtocolHandler('tiny', (data) => calls.push(data));
  await host.loadPlugin(pluginThat(register), MANIFEST);
  await host.openUrl('obsidian://tiny?vault=Vault&path=a%2Fb%20c+d&all&action=other');
  await host.openUrl('obsidian://tiny?vault=Elsewhere');
  await host.unloadPlugin();
  await host.openUrl('obsidian://tiny');
  expect(calls).toEqual([{ action: 'tiny', path: 'a/b c+d', all: 'true' }]);
  expect(host.notices).toEqual(['Vault "Elsewhere" not found.', 'Unrecognized URI action "tiny".']);
});

test.each([
  ['free', false, ['Text']],
  ['held', false, []],
  ['held', true, ['Text']],
  ['unknown', false, []],
])('a hover from the source "%s" with Mod %s shows %j', async (source, ctrlKey, shown) => {
  const host = await hostForTest({ files: { 'a.md': 'Text' } });
  const register = (plugin) => {
    plugin.registerHoverLinkSource('free', { display: 'Free', defaultMod: false });
    plugin.registerHoverLinkSource('held', { display: 'Held', defaultMod: true });
  };
  await host.loadPlugin(pluginThat(register), MANIFEST);
  const [hoverParent, targetEl] = [{ hoverPopover: null }, document.querySelector('.empty-state')];
  const event = new MouseEvent('mouseover', { ctrlKey });
  host.app.workspace.trigger('hover-link', { event, source, hoverParent, targetEl, linktext: 'a' });
  await host.settle();
  expect([textsOf('.hover-popover p'), hoverParent.hoverPopover !== null]).toEqual([shown, shown.length > 0]);
  sendMouse(document.body, 'mouseover');
  expect([textsOf('.hover-popover'), hoverParent.hoverPopover]).toEqual([[], null]);
});

test('a link in reading view shows its note under the pointer', async () => {
  const host = await hostForTest({ files: { 'a.md': '[[b]]', 'b.md': 'Text' } });
  sendMouse((await host.openNote('a.md', 'reading')).querySelector('a'), 'mouseover');
  await host.settle();
  expect(textsOf('.hover-popover p')).toEqual(['Text']);
});
