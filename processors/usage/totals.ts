import type { Charge, Scopes } from '../../admission/quota/charge.ts';

interface Group {
  readonly scopes: Scopes;
  readonly isDoubted: boolean;
  readonly sums: Map<string, bigint>;
}

/** The running sums of some objects' charges, kept apart by scope so that any quota can be asked about. */
export class Totals {
  readonly #charges = new Map<string, { charge: Charge; group: Group }>();
  readonly #groups = new Map<string, Group>();
  /** How many objects have no body. */
  partial = 0;

  set(name: string, charge: Charge | undefined, isDoubted: boolean): void {
    const old = this.#charges.get(name);
    if (old) this.#add(old.group, old.charge, -1n);
    this.#charges.delete(name);
    if (!charge) return;
    const key = JSON.stringify(charge.scopes) + isDoubted;
    const group = this.#groups.get(key) ?? { scopes: charge.scopes, isDoubted, sums: new Map() };
    this.#groups.set(key, group);
    this.#charges.set(name, { charge, group });
    this.#add(group, charge, 1n);
  }

  /** In nanos, leaving out the object called `except`. */
  sum(entry: string, isIn: (scopes: Scopes, isDoubted: boolean) => boolean, except = ''): bigint {
    let total = 0n;
    for (const { scopes, isDoubted, sums } of this.#groups.values())
      if (isIn(scopes, isDoubted)) total += sums.get(entry) ?? 0n;
    const left = this.#charges.get(except);
    return left && isIn(left.group.scopes, left.group.isDoubted)
      ? total - (left.charge.amounts.get(entry)?.nanos ?? 0n)
      : total;
  }

  /** The quota entries that anything has been charged to. */
  entries(): Set<string> {
    return new Set([...this.#groups.values()].flatMap(({ sums }) => [...sums.keys()]));
  }

  #add({ sums }: Group, { amounts, isPartial }: Charge, sign: bigint): void {
    for (const [entry, { nanos }] of amounts) sums.set(entry, (sums.get(entry) ?? 0n) + sign * nanos);
    if (isPartial) this.partial += Number(sign);
  }
}
