import { isHidden, normalizeVaultPath, parentOf } from '../../base/paths';
import { textsIn } from '../../base/texts-in';
import type { Note } from '../../markdown/note-index';
import { patternFreePartOf } from '../../vault/layout/placeholders';
import type { ClassifiedNote } from '../links/inbound-links';
import { wrongFolderOf } from '../links/wrong-folder';
import { bookOf } from '../note-relations';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

const SOURCE_PROPERTY = /^(?:sources?(?:[ _-](?:files?|paths?|refs?|notes?))?|来源|來源|nguồn)$/i;
/** Matches the plain path of a document. It is no link, no address and no path on some machine. */
const DOCUMENT = /^(?![[~/\\$]|\.\.)[^:+;|]+\.(?:md|pdf|epub|docx|txt)$/i;

/** Reports `sources` that are given as plain paths and lead to no file. Those given as links are for `broken-link`. */
export const missingSource: HealthRule = { checkNotes };

function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): RuleFinding[] {
  const findings: RuleFinding[] = [];
  for (const { note, kind } of notes) {
    if (kind === 'templates') continue;
    for (const name in note.properties) {
      if (!SOURCE_PROPERTY.test(name)) continue;
      const values = textsIn(note.properties[name]);
      for (const value of new Set(values))
        if (isMissing(state, note, value, values)) findings.push(findingFor(state, note.path, value));
    }
  }
  return findings;
}

function isMissing(
  { resolve, index, control }: VaultState,
  note: Note,
  value: string,
  values: readonly string[],
): boolean {
  if (!DOCUMENT.test(value)) return false;
  const path = normalizeVaultPath(value);
  const isThere = (each: string) => resolve(normalizeVaultPath(each), note.path) !== null;
  if (isThere(path) || isHidden(path) || patternFreePartOf(path) !== path || control.isExcluded(path))
    return false;
  // The note's link to the same file is reported already.
  if (path.replace(/\.md$/i, '') in note.unresolved) return false;
  // YAML splits a list at a comma in a name, and people put several names in one value.
  const at = values.indexOf(value);
  if (values.slice(0, at).some((_, from) => isThere(values.slice(from, at + 1).join(', ')))) return false;
  if (/\.\w+[,，、]|\.md\s/.test(path)) return false;
  // A path that starts in no folder of this vault is one in some other repository.
  const top = `/${path.split('/')[0]}`;
  return !path.includes('/') || index.folders.some((folder) => `/${folder}`.endsWith(top));
}

function findingFor(
  { t: { health }, likelyTargetOf }: VaultState,
  path: string,
  subject: string,
): RuleFinding {
  const name = subject.replace(/\.md$/i, '');
  const likely = likelyTargetOf(name)?.path;
  const suggestion = likely === path ? undefined : likely;
  const message = health.missingSource(subject, suggestion);
  const [folder, book] = [parentOf(subject), bookOf(name)];
  const shared = book ? health.causes.missingBook(book) : folder && health.causes.filesMissingFrom(folder);
  const folders = suggestion && wrongFolderOf(name, suggestion);
  return {
    severity: 'warning',
    path,
    subject,
    message,
    suggestion,
    cause: folders ? health.causes.wrongFolder(...folders) : (!suggestion && shared) || message,
    // A bare name may be that of a file which was never meant to be in the vault.
    minor: !folder && !suggestion,
    fixes: suggestion ? [{ kind: 'open', path: suggestion }] : [],
  };
}
