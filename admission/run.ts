import type { Phase, Step } from './chain.ts';
import { isMalformed, MALFORMED, MissingEvidence } from './missing-evidence.ts';
import type { Attributes, Call, CallResult, Cluster, Context, Denial, Handler, Reason } from './plugin.ts';
import type { Usage } from './quota/usage.ts';
import type { Notice, World } from './ruling.ts';

export type Outcome = Denial | MissingEvidence | undefined;

/** The context of one request's way through the chain. It gathers what the plugins say. */
export class Run implements Context {
  readonly cluster: Cluster;
  readonly notices: Notice[] = [];
  recorded: Context['recorded'];
  isReinvocation = false;
  wantsReinvocation = false;
  #scratch: Map<string, unknown> | undefined;
  #plugin = '';
  /** Absent when the real chain is run again only to rebuild an object, which must leave no trace. */
  readonly #world: World | undefined;

  constructor(cluster: Cluster, world?: World) {
    this.cluster = cluster;
    this.#world = world;
  }

  invoke(step: Step, handler: Handler, phase: Phase, request: Attributes, recorded: Context['recorded']): Outcome {
    this.#plugin = step.plugin.name;
    this.recorded = recorded;
    try {
      return handler[phase]?.(request, this);
    } catch (thrown) {
      if (thrown instanceof MissingEvidence) return thrown;
      if (isMalformed(thrown)) return MALFORMED;
      throw thrown;
    }
  }

  /** Runs a pass over the mutators, and a second if one of them asks. A pass returns false to stop. */
  eachPass(pass: () => boolean): void {
    if (pass() && this.wantsReinvocation) {
      this.isReinvocation = true;
      pass();
      this.isReinvocation = false;
    }
  }

  get isHeard(): boolean {
    return this.#world?.isHeard ?? false;
  }

  get scratch(): Map<string, unknown> {
    this.#scratch ??= new Map();
    return this.#scratch;
  }

  peek(key: string): unknown {
    return this.#scratch?.get(key);
  }

  reinvoke(): void {
    this.wantsReinvocation = true;
  }

  warn(message: string, reasons?: readonly Reason[]): void {
    // The server sends each warning once.
    if (this.notices.some((notice) => notice.action === 'warn' && notice.message === message)) return;
    this.notices.push({ plugin: this.#plugin, action: 'warn', message, reasons });
  }

  audit(key: string, message: string, reasons?: readonly Reason[]): void {
    this.notices.push({ plugin: this.#plugin, action: 'audit', key, message, reasons });
  }

  assume(assumption: string): void {
    this.#world?.assume(assumption);
  }

  exercised(rule: string, outcome: 'evaluated' | 'unknown'): void {
    this.#world?.exercised(rule, outcome);
  }

  memory<T>(scope: 'namespace' | 'cluster', create: () => T): T {
    return this.#world ? this.#world.memory(this.#plugin, scope, create) : create();
  }

  usage(request: Attributes): Usage {
    if (!this.#world) throw new MissingEvidence('only a scenario keeps usage');
    return this.#world.usage(request);
  }

  call(call: Call): CallResult {
    if (!this.#world) throw new MissingEvidence('a webhook of the real cluster is never called');
    return this.#world.call(call);
  }
}
