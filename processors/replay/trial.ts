import { takesPart } from '../../admission/admit.ts';
import { buildChain, type ServerFlags, type Step } from '../../admission/chain.ts';
import { MissingEvidence } from '../../admission/missing-evidence.ts';
import type { Cluster, Context } from '../../admission/plugin.ts';
import { isLevel, type Level } from '../../admission/pod-security/policy.ts';
import type { World } from '../../admission/ruling.ts';
import { remembering } from '../../kube/remember.ts';
import type { ResourceId, Target } from '../../kube/types.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { type ClusterState, type Space, sectionOf } from '../state/cluster-state.ts';
import { observedStandard } from '../state/observed-standard.ts';
import { ENFORCE_LABEL, ProposedCluster } from '../state/proposed-cluster.ts';
import { usageOf } from '../usage/usage.ts';

/** What plugins have noted in one namespace under one scenario. */
export interface Notes {
  readonly assumptions: Set<string>;
  /** For each policy or webhook, the requests that it matched. */
  readonly exercised: Map<string, { evaluated: number; unknown: number }>;
}

export const emptyNotes = (): Notes => ({ assumptions: new Set(), exercised: new Map() });

export interface TrialSetting {
  readonly state: ClusterState;
  readonly realCluster: Cluster;
  readonly minor: number;
  readonly flags: ServerFlags;
  /** What policies read besides the resources that their plugin always does. */
  readonly params: readonly ResourceId[];
  readonly call: Context['call'];
  readonly keepsVerdicts: boolean;
  /** Then the cluster has no policies. */
  readonly triesOnlyLevels: boolean;
}

/** Starts the key of every section that holds a value for each scenario. */
const BY_SCENARIO = '@';

type ScenarioKey = `${typeof BY_SCENARIO}${string}`;

export const scenarioKey = (name: string): ScenarioKey => `${BY_SCENARIO}${name}`;

const NOTES = scenarioKey('notes');

/** Drops what all other scenarios keep in a space. */
export function keepSectionsOf({ sections }: Space, scenarios: readonly string[]): void {
  for (const [key, section] of sections) {
    if (key.startsWith(BY_SCENARIO))
      sections.set(key, new Map([...(section as Map<string, unknown>)].filter(([name]) => scenarios.includes(name))));
  }
}

const refuseCall: Context['call'] = ({ endpoint }) => {
  throw new MissingEvidence(
    `The webhook ${endpoint} is not called for a scenario sent over HTTP; use --scenario and --webhook.`,
  );
};

interface Steps extends Pick<World, 'active' | 'isChanged'> {
  readonly changed: Step[];
}

/** One scenario being tried on one cluster's history. */
export class Trial {
  readonly scenario: Scenario;
  readonly chain: readonly Step[];
  readonly cluster: ProposedCluster;
  readonly #setting: TrialSetting;

  readonly #steps = new Map<string, Steps>();
  /** The steps that have something to say even when the scenario leaves them alone. */
  readonly #vocal: readonly Step[];

  constructor(scenario: Scenario, setting: TrialSetting) {
    const { state, realCluster, minor, flags } = setting;
    this.scenario = scenario;
    this.chain = buildChain(minor, flags, scenario.flags);
    this.cluster = new ProposedCluster(realCluster, scenario, (name) => {
      const version = observedStandard(state.spaces.get(name))?.version;
      return version === 'latest' ? undefined : version;
    });
    this.#setting = setting;
    this.#vocal = this.chain.filter(
      ({ plugin }) => (plugin.warns || plugin.tracksUsage) && !(plugin.isExtension && setting.triesOnlyLevels),
    );
  }

  /** This scenario's own plain data in a space. */
  section<T>(space: Space, key: ScenarioKey, create: () => T): T {
    const sections = sectionOf(space, key, () => new Map<string, T>());
    let section = sections.get(this.scenario.name);
    if (section === undefined) {
      section = create();
      sections.set(this.scenario.name, section);
    }
    return section;
  }

  notes(space: Space): Notes {
    return this.section(space, NOTES, emptyNotes);
  }

  world(namespace: string): World {
    return this.#here(namespace).world;
  }

  /** The same world, with what plugins note kept apart. For requests that are not part of history. */
  worldApart(namespace: string, notes: Notes): World {
    return this.#worldOf(namespace, this.world(namespace), () => notes);
  }

  /** The Pod Security level that the scenario sets on a namespace, by `podSecurity` or by a manifest. */
  proposedLevel(namespace: string): Level | undefined {
    const label = this.cluster.manifestOf(namespace)?.metadata?.labels?.[ENFORCE_LABEL];
    if (label) return isLevel(label) ? label : 'restricted';
    return this.cluster.setsLevel(namespace) ? this.scenario.podSecurity?.enforce : undefined;
  }

  /** Whether an allowed request could come out otherwise, or with a warning. */
  concerns(target: Target, namespace: string, isNoise: boolean): boolean {
    const { world, changed } = this.#here(namespace);
    for (const step of isNoise ? changed : world.active) {
      if (!this.#setting.keepsVerdicts && step.plugin.onlyWarns?.(target)) continue;
      if (takesPart(step, target, namespace, world)) return true;
    }
    return false;
  }

  /** Whether a policy or webhook that the scenario touches sees this kind of request. */
  isWatched(target: Target, namespace: string): boolean {
    const { world, changed } = this.#here(namespace);
    return changed.some((step) => step.plugin.isExtension && takesPart(step, target, namespace, world));
  }

  readonly #here = remembering(2000, (namespace: string): { world: World; changed: Step[] } => {
    const steps = this.#stepsIn(namespace);
    const world = this.#worldOf(namespace, steps, () => this.notes(this.#setting.state.touch(namespace)));
    return { world, changed: steps.changed };
  });

  #worldOf(namespace: string, { active, isChanged }: Omit<Steps, 'changed'>, notes: () => Notes): World {
    const { state, call, minor, keepsVerdicts } = this.#setting;
    return {
      chain: this.chain,
      cluster: this.cluster,
      minor,
      active,
      isHeard: keepsVerdicts,
      hasDump: state.dumped.size > 0,
      verifies: this.scenario.verifies,
      isChanged,
      memory: (plugin, scope, create) =>
        this.section(state.touch(scope === 'cluster' ? '' : namespace), scenarioKey(plugin), create),
      usage: (request) => usageOf(request, this.scenario.name, this.cluster, state),
      call: this.scenario.mayNotCall ? refuseCall : call,
      assume: (assumption) => void notes().assumptions.add(assumption),
      exercised: (rule, outcome) => exercise(notes(), rule, outcome),
    };
  }

  /** Most namespaces differ in nothing that a scenario touches, and share the answer. */
  #stepsIn(namespace: string): Steps {
    const { cluster } = this;
    const altered = cluster.resources.filter((resource) => cluster.isAltered(resource, namespace));
    const key = `${cluster.setsLevel(namespace)} ${altered}`;
    let steps = this.#steps.get(key);
    if (!steps) {
      const changed = this.chain.filter((step) => this.#changes(step, namespace));
      const active = this.chain.filter((step) => changed.includes(step) || this.#vocal.includes(step));
      steps = { changed, active, isChanged: (step) => changed.includes(step) };
      this.#steps.set(key, steps);
    }
    return steps;
  }

  #changes({ plugin, isReconfigured }: Step, namespace: string): boolean {
    const { cluster, scenario } = this;
    if (isReconfigured || scenario.verifies) return true;
    if (plugin.name === 'PodSecurity' && cluster.setsLevel(namespace)) return true;
    const isAltered = (resource: ResourceId) =>
      cluster.isAltered(resource, namespace) || (resource !== 'namespaces' && cluster.isAltered(resource, ''));
    if (plugin.reads.some(isAltered)) return true;
    // A param may lie in any namespace.
    return plugin.isExtension === true && this.#setting.params.some((resource) => cluster.resources.includes(resource));
  }
}

function exercise({ exercised }: Notes, rule: string, outcome: 'evaluated' | 'unknown'): void {
  const counts = exercised.get(rule) ?? { evaluated: 0, unknown: 0 };
  counts[outcome]++;
  exercised.set(rule, counts);
}
