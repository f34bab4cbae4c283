import { toYaml } from '../../kube/yaml.ts';
import { partsOfId } from '../../processors/findings/finding.ts';
import { RISKS } from '../../processors/fixes/types.ts';
import { checkOneCluster } from '../one-cluster.ts';
import { joined } from '../text/paragraph.ts';
import { printable } from '../text/printable.ts';
import { comment } from '../text/shell.ts';
import { grouped, plural, shortUser } from '../text/words.ts';
import { injectorName } from '../wording.ts';
import { note, warnings } from './script.ts';
import type { Fix, Fixes, Risk } from './types.ts';

export interface FixOptions {
  /** The greatest risk that is ready to apply; the rest is commented out. */
  readonly upTo: Risk;
}

type Step = Fix['steps'][number];

/** One way of writing patches down. */
interface Style {
  readonly head: readonly string[];
  /** Whether it changes manifests, and so can change objects that cannot be patched in place. */
  readonly patchesManifests: boolean;
  apply(fix: Fix, step: Step): string[];
}

const TITLES: Record<Risk, string> = {
  safe: 'Nearly always safe',
  risky: 'May break the container, if its image needs root or a capability',
  manual: 'Needs a person, as it takes away access that the workload was built to use',
};

const isLive = (risk: Risk, { upTo }: FixOptions): boolean => RISKS.indexOf(risk) <= RISKS.indexOf(upTo);

const isApplied = ({ steps, owner }: Fix, patchesManifests: boolean): boolean =>
  steps.length > 0 && (!owner || (owner.kind === 'manifest' && patchesManifests));

/** A script of `kubectl patch` commands, by risk. */
export const fixesAsShell = (fixes: Fixes, options: FixOptions): string =>
  fixText(fixes, options, { head: [], patchesManifests: false, apply: (_, { command = '' }) => [command] });

/** A Kustomize component. A patch whose target is not in the build changes nothing. */
export function fixesAsKustomize(fixes: Fixes, options: FixOptions): string {
  const hasLive = fixes.fixes.some(
    (fix) => isApplied(fix, true) && fix.steps.some(({ risk }) => isLive(risk, options)),
  );
  const head = [
    comment('Save this as DIR/kustomization.yaml, and add DIR to "components" in your own.'),
    'apiVersion: kustomize.config.k8s.io/v1alpha1',
    'kind: Component',
    hasLive ? 'patches:' : 'patches: []',
  ];
  return fixText(fixes, options, { head, patchesManifests: true, apply: kustomizePatch });
}

const API_VERSIONS: Record<string, string> = {
  Pod: 'v1',
  ReplicationController: 'v1',
  Job: 'batch/v1',
  CronJob: 'batch/v1',
};

function kustomizePatch({ namespace, workload }: Fix, { patch }: Step): string[] {
  const { kind, name } = partsOfId(workload);
  const body = toYaml({ apiVersion: API_VERSIONS[kind] ?? 'apps/v1', kind, metadata: { name }, ...patch });
  // A target's name is a regular expression.
  const target = { kind, name: name.replace(/[^\w-]/g, '\\$&'), namespace };
  return printable(toYaml([{ target, patch: printable(body) }]))
    .trimEnd()
    .split('\n');
}

function fixText(all: Fixes, options: FixOptions, style: Style): string {
  const { fixes, blindSpots } = all;
  checkOneCluster(fixes.map(({ cluster }) => cluster));
  const applied = fixes.filter((fix) => isApplied(fix, style.patchesManifests));
  const elsewhere = fixes.filter((fix) => !isApplied(fix, style.patchesManifests));
  const sections = RISKS.flatMap((risk) => {
    const isOn = isLive(risk, options);
    const blocks = applied.flatMap((fix) => {
      const step = fix.steps.find((it) => it.risk === risk);
      if (!step) return [];
      const lines = style.apply(fix, step);
      const changes = step.changes.flatMap((change) => note(change, '  - '));
      const last = step === fix.steps.at(-1) ? shortcomings(fix) : [];
      return [[...titleOf(fix), ...changes, ...last, ...(isOn ? lines : lines.map(comment))]];
    });
    const count = `${plural(blocks.length, 'workload')}${isOn ? '' : `, commented out; --risk ${risk} turns them on`}`;
    return blocks.length > 0 ? [banner(`${TITLES[risk]}: ${count}.`), ...blocks] : [];
  });
  return joined([
    warnings(blindSpots),
    note(summaryOf(all)),
    style.head,
    ...sections,
    elsewhere.length > 0 ? banner(`Belongs elsewhere: ${plural(elsewhere.length, 'workload')}.`) : [],
    ...elsewhere.map(pointer),
  ]);
}

const banner = (text: string): string[] => [...note(text), comment('='.repeat(98))];

function summaryOf({ scenario, fixes, otherFindings }: Fixes): string {
  const verified = fixes.filter((fix) => fix.verified).length;
  return [
    `Under ${scenario}, Pod Security refuses the next pod of ${plural(fixes.length, 'workload')}.`,
    fixes.length > 0 &&
      `Replay admitted ${grouped(verified)} of them with the changes below. Each patch starts a rollout.`,
    otherFindings > 0 &&
      `No patch is worked out for ${plural(otherFindings, 'finding')} of other plugins: see "report".`,
  ]
    .filter(Boolean)
    .join(' ');
}

const titleOf = ({ namespace, workload, author, owner }: Fix): string[] =>
  note(`${namespace}/${workload}${author && owner?.kind !== 'static' ? `, by ${shortUser(author)}` : ''}`);

function shortcomings({ remaining, injector, role, exemption }: Fix): string[] {
  const exempt = exemption && `${exemption.kind} ${exemption.values.join(', ')}`;
  return [
    ...(injector
      ? note(`Change ${injectorName(injector)}: no patch of the template can undo what it adds.`, '  ! ')
      : []),
    ...remaining.flatMap((cause) => note(`Still refused: ${cause}`, '  ! ')),
    ...(role
      ? note(`As a ${role} it most likely needs this access.${exempt ? ` Exempt it instead: ${exempt}.` : ''}`, '  ! ')
      : []),
  ];
}

function pointer(fix: Fix): string[] {
  const { owner, steps, injector } = fix;
  const places = {
    operator: `Change ${owner?.name}: its operator writes the template, and would undo a patch.`,
    helm: `Change the values of the Helm release ${owner?.name}: an upgrade may undo a patch.`,
    static: 'Change its file on the nodes: it is a static pod.',
    manifest: 'Change its manifest and create it again: it cannot be patched in place.',
  };
  const where = owner && steps.length > 0 ? places[owner.kind] : injector && 'The template passes.';
  return [
    ...(injector && steps.length === 0 ? titleOf({ ...fix, author: undefined }) : titleOf(fix)),
    ...(where ? note(where, '  ') : []),
    ...steps.flatMap(({ risk, changes }) => changes.flatMap((change) => note(`${change} (${risk})`, '  - '))),
    ...shortcomings(fix),
  ];
}
