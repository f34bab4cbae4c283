import type { Charge } from '../../admission/quota/charge.ts';

/**
 * The objects that a ledger charges although their verdict was unknown. If one was refused after all, it was for lack
 * of room, and then a later request of the same size finds no more room than our count says. That argument fails once
 * sizes differ and something is released, or an object that we never counted comes to light.
 */
export interface Doubts {
  readonly names: Set<string>;
  /** Over all that were ever doubted: how many, and for each quota entry how many had it, whether all alike, and the most. */
  count: number;
  readonly sizes: Map<string, { count: number; isUniform: boolean; most: bigint }>;
  scopes: string | undefined;
  hasRelease: boolean;
  /** Cleared when the argument fails for every request. */
  isOrderly: boolean;
  /** Set when an object that is not charged may have been admitted. */
  mayLackSome: boolean;
}

export const noDoubts = (): Doubts => ({
  names: new Set(),
  count: 0,
  sizes: new Map(),
  scopes: undefined,
  hasRelease: false,
  isOrderly: true,
  mayLackSome: false,
});

export function addDoubt(doubts: Doubts, name: string, { amounts, scopes }: Charge, isAboutRoom: boolean): void {
  doubts.names.add(name);
  doubts.count++;
  doubts.scopes ??= JSON.stringify(scopes);
  doubts.isOrderly &&= isAboutRoom;
  if (doubts.scopes !== JSON.stringify(scopes)) doubts.scopes = 'mixed';
  for (const [entry, { nanos }] of amounts) {
    const { count, isUniform, most } = doubts.sizes.get(entry) ?? { count: 0, isUniform: true, most: nanos };
    const size = { count: count + 1, isUniform: isUniform && nanos === most, most };
    if (nanos > most) size.most = nanos;
    doubts.sizes.set(entry, size);
  }
}

/** Whether a request that the doubted objects would crowd out is refused even if some of them were. */
export function isRefusedEitherWay(
  doubts: Doubts,
  charge: Charge,
  entries: readonly string[],
  isScoped: boolean,
): boolean {
  if (!doubts.isOrderly || (isScoped && doubts.scopes !== JSON.stringify(charge.scopes))) return false;
  return entries.every((entry) => {
    const asked = charge.amounts.get(entry)?.nanos ?? 0n;
    const { count, isUniform, most } = doubts.sizes.get(entry) ?? { count: doubts.count, isUniform: true, most: 0n };
    return doubts.hasRelease ? count === doubts.count && isUniform && most === asked : most <= asked;
  });
}
