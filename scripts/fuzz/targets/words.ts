import assert from 'node:assert/strict';
import { feedItemKey } from '../../../src/core/assistant/feeds/item-key';
import { keysIn } from '../../../src/core/assistant/feeds/seen';
import { portableName, problemInName, safeNamePart } from '../../../src/core/base/file-names';
import { normalizeVaultPath } from '../../../src/core/base/paths';
import { findAddedSecret, findSecrets, mayHoldSecret } from '../../../src/core/base/secrets/find-secrets';
import { redact, redactLabelled } from '../../../src/core/base/secrets/redact';
import { tally } from '../../../src/core/base/tally';
import { readDate } from '../../../src/core/markdown/dates/read-date';
import { isNamedAsConflict } from '../../../src/core/vault/conflict-names';
import { hasMarkProperty } from '../../../src/core/vault/search/do-not-ingest';
import { parseQuery } from '../../../src/core/vault/search/query';
import { tagsIn } from '../../../src/core/vault/search/tags';
import { list, type Target } from '../target';

const RANDOM = 'q7Lm2Xv9Rt4Kp8Wz3Nc6';

export const WORD_TARGETS: Target[] = [
  {
    name: 'secrets',
    pieces: [
      RANDOM,
      ` ghp_${RANDOM}№${RANDOM} `,
      ...list(
        'sk-¦sk-ant-¦ghp_¦AKIA¦eyJ¦.eyJ¦.¦-¦://¦:¦@¦:AA¦12345678¦-----BEGIN PRIVATE KEY-----¦password: ¦?key=',
      ),
    ],
    frames: ['…'],
    read: (text) => [
      mayHoldSecret(text),
      redactLabelled(redact(text)),
      findAddedSecret(text.split(' ').reverse().join(' '), text),
    ],
    check(text) {
      const secrets = findSecrets(text);
      if (secrets.length > 0) assert.ok(mayHoldSecret(Buffer.from(text).toString('latin1')));
      secrets.forEach(({ start, line }, at) => {
        assert.ok(start >= (secrets[at - 1]?.end ?? 0));
        assert.equal(line, text.slice(0, start).split('\n').length);
      });
      assert.equal(findAddedSecret(text, text), undefined);
    },
  },
  {
    name: 'query',
    pieces: list('"¦「¦「a¦#¦-¦)¦.¦.md¦w№ ¦中文¦é¦ﷺ¦*'),
    frames: list('…¦"…"'),
    // The operation refuses a longer one.
    read: (query) => parseQuery(query.slice(0, 1000)),
  },
  {
    name: 'searched-note',
    pieces: list(
      '#¦#t№ ¦`¦```\n¦/¦https://a.b/¦https://a.b/№ ¦?a=b&¦)¦(¦.¦arxiv.org/abs/¦10.1000/¦%¦do_not_ingest¦tags: ',
    ),
    frames: list('…¦---\n…\n---\n¦https://a.b/…'),
    read: (note) => [tagsIn(note), hasMarkProperty(note), keysIn(note), feedItemKey(note)],
  },
  {
    name: 'names',
    pieces: list('.¦. ¦/¦../¦\\¦(¦)¦conflicted copy¦2026¦-¦12¦年¦Dec¦,'),
    frames: list('…¦2026…'),
    read: (name) => [
      [normalizeVaultPath(name), portableName(name), problemInName(name), safeNamePart(name, 60)],
      [isNamedAsConflict(name.slice(0, 255)), readDate(name), readDate(name.split(' '))],
    ],
    check(name) {
      assert.equal(problemInName(portableName(name)), undefined);
      assert.deepEqual(Object.entries(tally([name, name])), [[name, 2]]);
    },
  },
];
