import { SignoffError } from '../base/errors';
import { extensionOf, isMarkdown } from '../base/paths';
import { findAddedSecret, findSecrets } from '../base/secrets/find-secrets';
import { byteLength } from '../base/text/decode';
import { findArtifact } from '../markdown/artifacts/find-artifact';
import { readFullYaml } from '../markdown/properties/full-yaml';
import { findPropertiesBlock } from '../markdown/properties/properties-block';
import { readProperties } from '../markdown/properties/read-properties';
import type { ControlPlane } from '../vault/config/control-plane';
import { problemInJson } from './config/json-files';

export const MAX_WRITE_MEGABYTES = 4;

export function checkSize(path: string, text: string): void {
  if (byteLength(text) > MAX_WRITE_MEGABYTES * 2 ** 20)
    refuse((t) => t.changes.tooLarge(path, MAX_WRITE_MEGABYTES));
}

export function checkNameForSecrets(name: string): void {
  const [secret] = findSecrets(name);
  if (secret) refuse((t) => t.changes.secretInName(t.secrets.kinds[secret.kind]));
}

export function checkForSecrets(path: string, before: string | null, after: string): void {
  const secret = findAddedSecret(before ?? '', after);
  if (secret) refuse((t) => t.changes.addsSecret(path, secret.line, t.secrets.kinds[secret.kind]));
}

export function checkForArtifacts(path: string, before: string | null, after: string): void {
  const artifact = findArtifact(path, before, after);
  if (artifact) refuse((t) => t.changes.artifacts[artifact.kind](path, artifact.line));
}

/**
 * Refuses a change that breaks a file's valid syntax, is too large, or touches the product's own notes or properties.
 */
export function checkContent(
  control: ControlPlane,
  path: string,
  before: string | null,
  after: string,
): void {
  if (after.length > (before?.length ?? 0)) checkSize(path, after);
  if (isMarkdown(path)) checkProperties(path, before ?? '', after);
  else if (extensionOf(path) === 'base') checkBase(path, before ?? '', after);
  else if (['json', 'canvas'].includes(extensionOf(path))) checkJson(control, path, before, after);
}

function checkProperties(path: string, before: string, after: string): void {
  const [old, fresh] = [readProperties(before), readProperties(after)];
  const ownLines = (text: string, end: number) => text.slice(0, end).match(/^\W{0,2}signoff.*/gim) ?? [];
  const own = (text: string, { properties, bodyStart, damage }: typeof old) =>
    JSON.stringify(
      damage
        ? ownLines(text, bodyStart)
        : Object.entries(properties).filter(([key]) => /^signoff/i.test(key)),
    );
  if (old.properties.signoff_version !== undefined) refuse((t) => t.changes.ownNote(path));

  const { damage } = fresh;
  if (damage && !old.damage) refuse((t) => t.changes.breaksProperties(path, damage.line ?? 1, damage.cause));
  if (own(before, old) !== own(after, fresh)) refuse((t) => t.changes.ownProperty);
  // Removing the whole block is deliberate, but losing only its `---` lines is an accident.
  const source = findPropertiesBlock(before)?.source;
  const firstLine = source?.trim().split(/\r?\n/)[0];
  if (firstLine && !findPropertiesBlock(after) && after.split(/\r?\n/).includes(firstLine)) {
    refuse((t) => t.changes.unfencesProperties(path));
  }
}

function checkBase(path: string, before: string, after: string): void {
  const { damage } = readFullYaml(after);
  if (damage && !readFullYaml(before).damage)
    refuse((t) => t.changes.breaksFile(t.input.inFile(path, damage.cause)));
}

function checkJson({ mapPath }: ControlPlane, path: string, before: string | null, after: string): void {
  const problem = problemInJson(path, after, mapPath);
  if (!problem || (before !== null && problemInJson(path, before, mapPath))) return;
  refuse((t) => t.changes.breaksFile(t.input.atInFile(path, problem.line, problem.column, problem.cause(t))));
}

function refuse(phrase: SignoffError['phrase']): never {
  throw new SignoffError('refused', phrase);
}
