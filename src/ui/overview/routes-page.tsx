import { useEffect } from 'preact/hooks';
import { openContext } from '../../core/app/perform';
import type { Overview } from '../../core/app/views/overview';
import { routeTableOf, type RouteTable } from '../../core/app/views/route-table';
import { MapProblem, SetUpOffer } from '../dashboard/first-steps';
import { editJson } from '../dialogs/json-dialog';
import { addRoute, editRoute } from '../dialogs/route-dialog';
import { DataTable } from '../parts/data-table';
import { IconButton } from '../parts/icon';
import { Loading } from '../parts/loading';
import { Callout } from '../parts/messages';
import { WriteBadge } from '../parts/write-badge';
import { useSnapshot, useUi } from '../ui-context';
import { useAsync } from '../use-async';

type Row = RouteTable['routes'][number];

export function RoutesPage({ overview: { problem } }: { overview: Overview }) {
  const ui = useUi();
  const { t, monitor, session } = ui;
  const words = t.overview.routes;
  const { health, control } = useSnapshot();
  useEffect(() => monitor.watchHealth(), [monitor]);
  const { result, error } = useAsync(
    async () => health && routeTableOf(await openContext(session), health.findings),
    [health, JSON.stringify([control?.routes, control?.owners, control?.exclude])],
  );
  const mapPath = control?.mapPath;
  if (problem) return <MapProblem {...problem} />;
  if (!mapPath) return <SetUpOffer />;
  if (error) return <Callout tone="error">{error}</Callout>;
  if (!result) return <Loading label={t.dashboard.health.checking} />;

  const counts = (['notes', 'findings'] as const).map((key) => ({
    title: words[key],
    shape: 'number' as const,
    cell: (row: Pick<Row, typeof key>) => t.dashboard.number(row[key]),
  }));
  const hasOwners = result.routes.some(({ agents }) => agents.length > 0);
  return (
    <section class="signoff-section">
      <DataTable
        caption={words.caption}
        rows={result.routes}
        keyOf={({ route }) => route.name}
        columns={[
          { title: words.route, cell: (row) => <RouteName {...row} /> },
          { title: words.rule, cell: ({ mapped }) => <WriteBadge write={mapped.write} /> },
          ...(hasOwners
            ? [{ title: words.except, shape: 'wide' as const, cell: (row: Row) => <Exceptions {...row} /> }]
            : []),
          ...counts,
        ]}
      />
      {hasOwners && <span class="signoff-byline">{words.unlisted}</span>}
      <div class="signoff-actions">
        <button type="button" onClick={() => addRoute(ui, '', control.routes)}>
          {words.add}
        </button>
        <button type="button" onClick={() => editJson(ui, mapPath)}>
          {words.asJson}
        </button>
      </div>
      {result.unrouted.length > 0 && (
        <DataTable
          caption={words.unrouted}
          rows={result.unrouted}
          keyOf={({ folder }) => folder}
          columns={[{ title: words.folder, cell: ({ folder }) => <Unrouted folder={folder} /> }, ...counts]}
        />
      )}
    </section>
  );
}

function RouteName({ route, isMissing }: Row) {
  const ui = useUi();
  const { setup, overview } = ui.t;
  const remarks = [
    route.path || (route.name === 'daily' ? setup.daysInRoot : setup.wholeVault),
    route.staleAfterDays && setup.staleAfter(route.staleAfterDays),
  ];
  return (
    <div class="signoff-named">
      <IconButton
        icon="pencil"
        label={overview.routes.edit(route.name)}
        onClick={() => editRoute(ui, route)}
      />
      <div>
        {route.name} {isMissing && <span class="signoff-badge is-warning">{overview.routes.missing}</span>}
        <div class="signoff-byline">{remarks.filter(Boolean).join(' · ')}</div>
      </div>
    </div>
  );
}

/** Shows the agents for whom the ownership table narrows the route, grouped by what they may do. */
function Exceptions({ mapped, agents }: Row) {
  const { setup } = useUi().t;
  const narrowed = agents.filter(({ agent, write }) => agent !== null && write !== mapped.write);
  return (
    <>
      {[...new Set(narrowed.map(({ write }) => write))].map((mode) => (
        <div key={mode}>
          {narrowed.flatMap(({ agent, write }) => (write === mode ? (agent ?? []) : [])).join(', ')}
          <span class="signoff-byline">{` · ${setup.modes[mode]}`}</span>
        </div>
      ))}
    </>
  );
}

function Unrouted({ folder }: { folder: string }) {
  const ui = useUi();
  const { control } = useSnapshot();
  return (
    <div class="signoff-named">
      <IconButton
        icon="plus"
        label={folder ? ui.t.overview.routes.addFor(folder) : ui.t.overview.routes.add}
        onClick={() => addRoute(ui, folder, control?.routes ?? [])}
      />
      <div>{folder || ui.t.setup.wholeVault}</div>
    </div>
  );
}
