import { comparablePath, extensionOf, isMarkdown } from '../../base/paths';
import type { Context } from '../context';
import { routePattern } from './prohibitions';

const SCRIPT_EXTENSION =
  /^(?:pyw?|(?:ba|z|k|c|fi)?sh|command|psm?1|bat|cmd|vbs|ahk|[cm]?[jt]sx?|rb|pl|php|lua|r|applescript|scpt)$/;

export function isScriptName(path: string): boolean {
  return SCRIPT_EXTENSION.test(extensionOf(path));
}

/** Whether a file is a program that a shell, a scheduler or an agent may run. */
export function isScript(path: string, text: string): boolean {
  return isScriptName(path) || (!isMarkdown(path) && text.startsWith('#!'));
}

/** Whether the person has opened this script by a route that names it, or a glob for its extension such as `Tools/*.py`. */
export function isScriptRouted({ control, vaultName }: Context, path: string): boolean {
  const comparable = comparablePath(path);
  return control.routes.some(
    (route) =>
      comparablePath(route.path) === comparable ||
      (isScriptName(route.path) &&
        extensionOf(route.path) === extensionOf(path) &&
        routePattern(control, route, vaultName).matches(comparable)),
  );
}
