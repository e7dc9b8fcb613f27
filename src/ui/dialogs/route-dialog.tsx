import { useState } from 'preact/hooks';
import { toPlainForms } from '../../core/base/text/normalize';
import { WRITE_MODES, type Route, type WriteMode } from '../../core/vault/config/route';
import { isSystemRoute } from '../../core/vault/config/system-folders';
import { suggestRouteName } from '../../core/vault/layout/guess-routes';
import { removeRoute, saveRoute } from '../../core/writes/config/route-operations';
import { useUi, type UiContext } from '../ui-context';
import { ConfirmButtons, Field, openDialog, type DialogHandle } from './dialog';

export function editRoute(ui: UiContext, route: Route): void {
  openDialog(ui, ui.t.overview.routes.edit(route.name), (dialog) => (
    <RouteForm dialog={dialog} route={route} isNew={false} />
  ));
}

export function addRoute(ui: UiContext, path: string, routes: readonly Route[]): void {
  const route: Route = { name: suggestRouteName(path, routes), path, write: 'propose' };
  openDialog(ui, ui.t.overview.routes.add, (dialog) => <RouteForm dialog={dialog} route={route} isNew />);
}

function RouteForm({ dialog, route, isNew }: { dialog: DialogHandle; route: Route; isNew: boolean }) {
  const ui = useUi();
  const words = ui.t.overview.routes;
  const [form, setForm] = useState({ ...route, days: String(route.staleAfterDays ?? '') });
  const [isRemoving, setIsRemoving] = useState(false);
  const { name, path, write, days } = form;
  const field = (key: 'name' | 'path' | 'days') => ({
    value: form[key],
    spellcheck: false,
    autocapitalize: 'off' as const,
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      setForm({ ...form, [key]: currentTarget.value }),
  });
  if (isRemoving) {
    return (
      <>
        <p>{words.removeHint}</p>
        <ConfirmButtons
          dialog={dialog}
          label={words.remove}
          work={() => ui.perform(removeRoute, { name, shown: route })}
        />
      </>
    );
  }
  const save = () =>
    ui.perform(saveRoute, {
      name,
      shown: isNew ? undefined : route,
      path,
      write,
      staleAfterDays: days.trim() === '' ? undefined : Number(toPlainForms(days)),
    });
  const remove = () => {
    dialog.focus();
    setIsRemoving(true);
  };
  return (
    <>
      {!isNew && isSystemRoute(name) && <p class="signoff-byline">{words.systemHint}</p>}
      {isNew && (
        <Field label={words.name}>
          <input type="text" data-autofocus {...field('name')} />
        </Field>
      )}
      <Field label={words.path}>
        <input type="text" {...field('path')} />
      </Field>
      <Field label={words.rule}>
        <select
          class="dropdown"
          value={write}
          onChange={({ currentTarget }) => setForm({ ...form, write: currentTarget.value as WriteMode })}
        >
          {WRITE_MODES.map((mode) => (
            <option key={mode} value={mode}>
              {ui.t.setup.modes[mode]}
            </option>
          ))}
        </select>
      </Field>
      <Field label={words.staleAfterDays}>
        <input type="text" inputMode="numeric" {...field('days')} />
      </Field>
      {!isNew && (
        <div class="signoff-actions">
          <button type="button" onClick={remove}>
            {words.remove}
          </button>
        </div>
      )}
      <ConfirmButtons
        dialog={dialog}
        label={ui.t.dialogs.json.confirm}
        // An empty path is the whole vault, which nobody should get by leaving a field blank.
        disabled={name.trim() === '' || (path.trim() === '' && (isNew || route.path !== ''))}
        work={save}
      />
    </>
  );
}
