import { chargeOf, meterOf } from '../../admission/quota/charge.ts';
import type { KubeObject, ResourceId } from '../../kube/types.ts';
import { type ClusterState, type Space, sectionOf } from '../state/cluster-state.ts';
import { type Entry, objectOf } from '../state/entry.ts';
import { gistOf } from '../state/pod-gist.ts';
import { type Doubts, noDoubts } from './doubts.ts';
import { Totals } from './totals.ts';

/** Where one scenario's charges for one resource in one namespace differ from the real ones. */
interface Book {
  /** The scenario's own copy of an object: null if it refused the create. It may have copies of objects that never were. */
  readonly copies: Map<string, KubeObject | null>;
  /** The names of those that never were, by the missing pod that each was a try at. */
  readonly phantoms: Map<string, string[]>;
  /** How many copies are objects. */
  added: number;
  doubts?: Doubts;
}

/** Sums can be worked out again at any time, so they stay out of checkpoints. */
const totals = new WeakMap<Book, Totals>();

const booksOf = (space: Space) => sectionOf(space, 'ledgers', () => new Map<ResourceId, Map<string, Book>>());

const booksFor = (space: Space, resource: ResourceId) => booksOf(space).get(resource);

function openBook(space: Space, resource: ResourceId, scenario: string): Book {
  const book = { copies: new Map(), phantoms: new Map(), added: 0 };
  booksOf(space).set(resource, (booksFor(space, resource) ?? new Map()).set(scenario, book));
  return book;
}

export const hasCopies = (space: Space, resource: ResourceId, scenario: string): boolean =>
  Boolean(booksFor(space, resource)?.get(scenario)?.copies.size);

/** Whether some scenario has a pod that never was. */
export function hasPhantoms(space: Space): boolean {
  for (const { phantoms } of booksFor(space, 'pods')?.values() ?? []) if (phantoms.size > 0) return true;
  return false;
}

/** Drops the ledgers of all other scenarios. */
export function keepLedgersOf(space: Space, scenarios: readonly string[]): void {
  for (const books of booksOf(space).values()) {
    for (const scenario of books.keys()) if (!scenarios.includes(scenario)) books.delete(scenario);
  }
}

/** What one scenario is charged for one resource in one namespace: the real objects, and its own copies of some. */
export class Ledger {
  readonly resource: ResourceId;
  readonly space: Space;
  readonly #state: ClusterState;
  readonly #book: Book;

  constructor(state: ClusterState, space: Space, resource: ResourceId, scenario: string) {
    this.resource = resource;
    this.space = space;
    this.#state = state;
    this.#book = booksFor(space, resource)?.get(scenario) ?? openBook(space, resource, scenario);
  }

  /** The ledgers that have been opened for a resource, by scenario. */
  static opened(state: ClusterState, space: Space, resource: ResourceId): Ledger[] {
    const ledgers: Ledger[] = [];
    const books = booksFor(space, resource);
    if (books) for (const scenario of books.keys()) ledgers.push(new Ledger(state, space, resource, scenario));
    return ledgers;
  }

  get drift(): 'none' | 'lower' | 'other' {
    return this.#book.copies.size === 0 ? 'none' : this.#book.added === 0 ? 'lower' : 'other';
  }

  /** Undefined until a verdict has been unknown. */
  get doubts(): Doubts | undefined {
    return this.#book.doubts;
  }

  openDoubts(): Doubts {
    this.#book.doubts ??= noDoubts();
    return this.#book.doubts;
  }

  get phantoms(): Map<string, string[]> {
    return this.#book.phantoms;
  }

  get totals(): Totals {
    let sums = totals.get(this.#book);
    if (!sums) {
      sums = new Totals();
      totals.set(this.#book, sums);
      for (const [name] of this.#state.entries(this.resource, this.space.name)) this.recharge(name);
      for (const name of this.#book.copies.keys()) this.recharge(name);
    }
    return sums;
  }

  /** Undefined where the scenario's object is the real one. */
  copy(name: string): KubeObject | null | undefined {
    return this.#book.copies.get(name);
  }

  /** Undefined goes back to the real object, or to none. */
  setCopy(name: string, copy: KubeObject | null | undefined): void {
    const { copies, phantoms } = this.#book;
    this.#book.added += Number(Boolean(copy)) - Number(Boolean(copies.get(name)));
    if (copy === undefined) copies.delete(name);
    else copies.set(name, copy);
    if (!copy && phantoms.size > 0) this.#dropPhantom(name);
    this.recharge(name);
  }

  #dropPhantom(name: string): void {
    for (const [slot, names] of this.phantoms) {
      if (names.includes(name)) names.splice(names.indexOf(name), 1);
      if (names.length === 0) this.phantoms.delete(slot);
    }
  }

  /** Brings the sums up to date with one object. `parsed` saves parsing the real one again. */
  recharge(name: string, parsed?: KubeObject): void {
    const sums = totals.get(this.#book);
    if (!sums) return;
    const copy = this.#book.copies.get(name);
    const entry = copy === undefined ? this.#state.entry(this.resource, this.space.name, name) : undefined;
    const charge = copy || entry ? chargeOf(this.resource, copy ?? parsed ?? this.#bodyOf(entry)) : undefined;
    sums.set(name, charge, this.#book.doubts?.names.has(name) ?? false);
  }

  #bodyOf(entry: Entry | undefined): KubeObject | undefined {
    return entry && meterOf(this.resource) && (this.resource === 'pods' ? gistOf(entry) : objectOf(entry));
  }
}
