import { toYaml } from '../../kube/yaml.ts';
import { groupBy, unique } from '../collections.ts';
import { checkOneCluster } from '../one-cluster.ts';
import { DEFAULT_WIDTH, wrapped } from '../text/layout.ts';
import { joined } from '../text/paragraph.ts';
import { printable } from '../text/printable.ts';
import { comment, shellCommand } from '../text/shell.ts';
import { type Cell, table } from '../text/table.ts';
import { duration, grouped, listed, plural, shortUser } from '../text/words.ts';
import { labelCommand } from './labels.ts';
import { note, warnings } from './script.ts';
import type { Action, Hold, NamespacePlan, Plan } from './types.ts';

const MOST_ROWS = 25;
const MOST_NAMED = 4;
const NAMES_PER_COMMAND = 50;

export interface PlanOptions {
  readonly showsAll?: boolean;
}

const HOLDS: Record<Hold, string> = {
  workloads: 'workloads',
  'one-offs': 'only one-offs',
  unknown: 'missing evidence',
  'no-state': 'older than the log; needs --state',
  untried: 'the next level was not tried',
};

/** A script that sets the labels. All else is in comments. */
export const planAsShell = (plan: Plan, options: PlanOptions): string => planText(plan, options, commandsFor);

/** The same as Namespace manifests that hold only those labels. */
export function planAsYaml(plan: Plan, options: PlanOptions): string {
  const usage =
    'Merge these labels into your manifests, or: kubectl apply --server-side --force-conflicts --field-manager=kube-whatif -f -';
  return joined([note(usage)]) + planText(plan, options, (namespaces) => namespaces.flatMap(manifestFor));
}

function planText(plan: Plan, options: PlanOptions, apply: (namespaces: NamespacePlan[]) => string[]): string {
  checkOneCluster(plan.namespaces.map(({ cluster }) => cluster));
  const changing = plan.namespaces.filter(({ command }) => command);
  const byLevel = groupBy(changing, ({ current, planned }) => (planned === current ? undefined : planned));
  const steps = (['restricted', 'baseline', undefined] as const).map((level) => {
    const namespaces = byLevel.get(level) ?? [];
    const title = level ? `Enforce ${level}` : 'Only warn and audit';
    return namespaces.length > 0
      ? [comment(`${title}: ${plural(namespaces.length, 'namespace')}`), ...apply(namespaces)]
      : [];
  });
  return joined([
    warnings(plan.blindSpots),
    changing.length === 0 ? note('No label needs to change.') : [],
    ...steps,
    ...commentary(plan, options),
  ]);
}

function commandsFor(namespaces: readonly NamespacePlan[]): string[] {
  const alike = groupBy(namespaces, ({ labels, isSeen }) => JSON.stringify([labels, isSeen]));
  return [...alike.values()].flatMap((same) =>
    Array.from({ length: Math.ceil(same.length / NAMES_PER_COMMAND) }, (_, n) => {
      const names = same.slice(n * NAMES_PER_COMMAND, (n + 1) * NAMES_PER_COMMAND).map(({ name }) => name);
      const [start, objects, labels] = labelCommand(names, same[0] as NamespacePlan);
      return [shellCommand(start), ...linesOf(objects), ...linesOf(labels)].join(' \\\n  ');
    }),
  );
}

/** Breaks only between words, never inside one that is quoted. */
function linesOf(words: readonly string[]): string[] {
  const lines: string[] = [];
  for (const word of words.map((it) => shellCommand([it]))) {
    const last = lines.at(-1);
    if (last && last.length + word.length < DEFAULT_WIDTH - 4) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

function manifestFor({ name, labels, isSeen, command = '' }: NamespacePlan): string[] {
  if (!isSeen) return [comment(`Its labels are unseen, and a manifest might lower them. Use: ${command}`)];
  return ['---', printable(toYaml({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } })).trimEnd()];
}

function commentary({ namespaces, actions, unfixable, rareJobs }: Plan, { showsAll }: PlanOptions): string[][] {
  const section = <T>(title: string, heading: string[], items: readonly T[], rowOf: (item: T) => Cell[]) => {
    if (items.length === 0) return [];
    const shown = showsAll ? items : items.slice(0, MOST_ROWS);
    return [
      ...note(title),
      ...table([heading, ...shown.map(rowOf)], { indent: '#   ', flexible: heading.length - 1, wraps: showsAll }),
      ...more(items, shown),
    ];
  };
  return [
    actionList(actions, showsAll),
    section(
      'What holds each namespace below restricted',
      ['NAMESPACE', 'PLANNED', 'HELD BY', 'WHICH'],
      namespaces.filter(({ hold }) => hold),
      ({ name, planned, hold = 'unknown', blockers }) => [name, planned, HOLDS[hold], blockers],
    ),
    section(
      'What cannot be fixed, as it needs the node',
      ['NAMESPACE', 'WORKLOAD', 'ROLE', 'EXEMPTION'],
      unfixable,
      ({ namespace, workload, role, exemption }) => [namespace, workload, role, exemption?.kind ?? 'none suffices'],
    ),
    exemptionsOf(unfixable),
    section(
      '! The log is shorter than the period of these CronJobs. Their templates were judged, but any pods that a run itself starts are unseen.',
      ['NAMESPACE', 'WORKLOAD', 'SCHEDULE', 'PERIOD'],
      rareJobs,
      ({ namespace, workload, schedule, periodSeconds }) => [namespace, workload, schedule, duration(periodSeconds)],
    ),
  ];
}

function actionList(actions: readonly Action[], showsAll = false): string[] {
  if (actions.length === 0) return [];
  const shown = showsAll ? actions : actions.slice(0, MOST_ROWS);
  const lines = shown.flatMap(({ title, risk, authors, unlocks, helps }, n) => {
    const named = (steps: Action['unlocks']) => {
      const names = steps.map(({ namespace, level }) => `${namespace} (${level})`);
      return `${steps.length > 1 ? `${plural(steps.length, 'namespace')}: ` : ''}${listed(names, showsAll ? undefined : MOST_NAMED)}`;
    };
    const effects = [
      unlocks.length > 0 && `unlocks ${named(unlocks)}`,
      helps.length > 0 && `is part of unlocking ${named(helps)}`,
    ];
    const ask = risk && authors.length > 0 ? ` Ask ${listed(authors.map(shortUser), MOST_NAMED)}.` : '';
    const text = `${title}${risk ? ` [${risk}]` : ''}: ${effects.filter(Boolean).join(', and ')}.${ask}`;
    return note(text, `${String(n + 1).padStart(4)}. `);
  });
  return [
    ...note('What to do next, by what it unlocks. "kube-whatif fix" has the patches.'),
    ...lines,
    ...more(actions, shown),
  ];
}

const more = (items: readonly unknown[], shown: readonly unknown[]): string[] =>
  shown.length < items.length ? [comment(`  and ${grouped(items.length - shown.length)} more: --all`)] : [];

function exemptionsOf(unfixable: Plan['unfixable']): string[] {
  const byKind = groupBy(
    unfixable.flatMap(({ exemption }) => exemption ?? []),
    ({ kind }) => kind,
  );
  if (byKind.size === 0) return [];
  return [
    ...note(
      "Their namespaces stay as they are. To enforce a level there too, or by default, add this to the API server's PodSecurityConfiguration; replay admitted their pods with it. A namespace is exempt as a whole, so move other workloads out of it.",
    ),
    comment('  exemptions:'),
    ...[...byKind].flatMap(([kind, all]) => {
      const values = unique(all.flatMap(({ values }) => values)).map((value) => JSON.stringify(value));
      return wrapped(`${kind}: [${values.join(', ')}]`, DEFAULT_WIDTH - 8).map((line, n) =>
        comment(`    ${n ? '  ' : ''}${line}`),
      );
    }),
  ];
}
