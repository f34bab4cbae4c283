import { clone, isEqual } from '../../kube/json.ts';
import type { KubeObject } from '../../kube/types.ts';
import type { Attributes, Context } from '../plugin.ts';

/** Which webhooks or policies run in the second pass: those that asked to, if the object changed after their turn. */
export class Reinvocation {
  readonly #context: Context;
  readonly #asked = new Set<unknown>();
  readonly #due = new Set<unknown>();
  #output: KubeObject | undefined;

  private constructor(context: Context) {
    this.#context = context;
  }

  /** The state for this request at the start of a pass. Policies and webhooks each keep their own, as on the server. */
  static resume(owner: 'policies' | 'webhooks', request: Attributes, context: Context): Reinvocation {
    const key = `reinvocation of ${owner}`;
    const state = (context.scratch.get(key) as Reinvocation | undefined) ?? new Reinvocation(context);
    context.scratch.set(key, state);
    if (state.#output && !isEqual(state.#output, request.object())) state.changed();
    return state;
  }

  isDue(key: unknown): boolean {
    return this.#due.has(key);
  }

  changed(): void {
    for (const key of this.#asked) this.#due.add(key);
    this.#context.reinvoke();
  }

  ran(key: unknown, reinvocationPolicy: string | undefined): void {
    if (reinvocationPolicy === 'IfNeeded') this.#asked.add(key);
  }

  /** Keeps the object as this plugin left it, to see whether the others change it before the second pass. */
  pause(request: Attributes): void {
    if (this.#asked.size > 0 && request.operation !== 'DELETE') this.#output = clone(request.object());
  }
}
