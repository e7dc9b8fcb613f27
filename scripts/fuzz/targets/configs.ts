import assert from 'node:assert/strict';
import { Config } from '../../../pkg/cli/install/config/edit-config';
import { list, unlessRefused, type Target } from '../target';
import { JSON_PIECES } from './records';

const SERVER = { name: 'signoff', value: { command: 'signoff', args: ['mcp'] } };

function configTarget(file: string, pieces: string[], frames: string[]): Target {
  const read = (text: string) => {
    const { config, scaffolds } = new Config(file, text).add(['servers'], SERVER);
    return config.remove(['servers', SERVER.name], scaffolds);
  };
  const check = (text: string) => {
    const restored = unlessRefused(() => read(text));
    if (restored) assert.deepEqual(restored.data, new Config(file, text).data);
  };
  return { name: file, pieces, frames, read, check };
}

export const CONFIG_TARGETS: Target[] = [
  configTarget('config.json', JSON_PIECES, list('…¦{…"a":1}¦{"servers":{"a":1 /*…*/}}¦{"a":…}')),
  configTarget(
    'config.toml',
    list('[t№]\n¦k№ = 1\n¦[servers]\n¦[¦]¦{a=¦}¦"¦"""¦#¦# a\n¦a.¦ = '),
    list('…¦a = …¦[servers.a]\n…'),
  ),
  configTarget(
    'config.yaml',
    list('k№: 1\n¦  k№: 1\n¦servers:¦- ¦[¦]¦{¦}¦"¦#¦# a\n¦|\n¦&a ¦*a¦---\n'),
    list('…¦a: …¦servers:\n…'),
  ),
];
