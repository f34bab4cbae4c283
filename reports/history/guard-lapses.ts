import { parseQuantity } from '../../kube/quantity.ts';
import { BUILT_IN_RESOURCES } from '../../kube/resources.ts';
import { GUARD, type GuardFact } from '../../processors/history/guards.ts';
import { GUARD_TYPES, type Guard, type Terms } from '../../processors/history/terms.ts';
import { matchesPattern } from '../../processors/scenario/scenario.ts';
import { realFacts } from '../../store/past.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import type { Lapse } from './lapse.ts';
import { OPEN } from './range.ts';

/** One thing given up, with the test of whether a later version still lacks it. */
interface Loss {
  readonly text: string;
  /** Set when something of its kind took its place, which may be as strict. */
  readonly isReplaced?: boolean;
  lackedBy(guard: Guard): boolean;
}

/** Every loosening of a policy, binding, webhook or quota. Cluster-wide ones bear on every namespace. */
export function guardLapses({ db }: Store, { cluster, namespaces }: Filter): Lapse[] {
  const lapses: Lapse[] = [];
  const unrestored = new Map<string, { lapse: Lapse; isOver: (guard: Guard) => boolean }[]>();
  const rows = realFacts(db, GUARD, { cluster, namespaces: namespaces && [...namespaces, ''] });
  for (const [cluster, namespace, time, json] of rows) {
    const { resource, name, before, after, by, id }: GuardFact = JSON.parse(json);
    const key = [cluster, namespace, resource, name].join('\n');
    const open = (unrestored.get(key) ?? []).filter(({ lapse, isOver }) => {
      if (after && isOver(after)) Object.assign(lapse, { to: time, restoredBy: by });
      return lapse.to === OPEN;
    });
    unrestored.set(key, open);
    if (before === null) continue;

    const losses = before && after !== undefined ? lossesOf(before, after ?? []) : undefined;
    if (losses?.length === 0) continue;
    const changes = after === null ? ['deleted'] : (losses?.map(({ text }) => text) ?? [unseen(before)]);
    const lapse: Lapse = {
      ...{ cluster, namespace, kind: GUARD_TYPES.get(resource)?.kind ?? 'label' },
      ...{ object: `${BUILT_IN_RESOURCES.get(resource)?.kind}/${name}`, changes, from: time, to: OPEN, by, id },
      isCertain: after === null || (losses?.some(({ isReplaced }) => !isReplaced) ?? false),
    };
    lapses.push(lapse);
    // A rewritten rule gives way to its next version, and need not come back word for word.
    const lost = losses?.filter(({ isReplaced }) => !isReplaced) ?? [];
    open.push({ lapse, isOver: (guard) => !lost.some((loss) => loss.lackedBy(guard)) });
  }
  return lapses;
}

const unseen = (before: Guard | undefined): string => `changed, and no input shows it ${before ? 'after' : 'before'}`;

const termsIn = (guard: Guard, part: string): Terms | undefined => guard.find(([name]) => name === part)?.[1];

function lossesOf(before: Guard, after: Guard): Loss[] {
  return before.flatMap(([part, old]): Loss[] => {
    const now = termsIn(after, part);
    const loss = (text: string, lacks: (terms: Terms) => unknown, isReplaced?: boolean): Loss[] => {
      const lackedBy = (guard: Guard) => [termsIn(guard, part)].some((terms) => !terms || lacks(terms));
      return lackedBy(after) ? [{ text: part ? `${part}: ${text}` : text, isReplaced, lackedBy }] : [];
    };
    if (!now) return loss('removed', (terms) => lossesOf([['', old]], [['', terms]]).some((it) => !it.isReplaced));
    const gained = now.holds?.filter((hold) => !old.holds?.includes(hold));
    const dropped = old.spares?.filter((spare) => !now.spares?.includes(spare));
    return [
      ...(old.holds ?? []).flatMap((hold) =>
        loss(`dropped ${hold}`, ({ holds }) => !holds?.includes(hold), gained?.some(isLike(hold))),
      ),
      ...(old.matches ?? []).flatMap((request) =>
        loss(
          `no longer matches ${request === '* *' ? 'every request' : request.replace(/ \*$/, '')}`,
          ({ matches }) => !matches?.some((pattern) => matchesPattern(pattern, request)),
        ),
      ),
      ...(now.spares ?? [])
        .filter((spare) => !old.spares?.includes(spare))
        .flatMap((spare) =>
          loss(`added ${spare}`, ({ spares }) => spares?.includes(spare), dropped?.some(isLike(spare))),
        ),
      ...(old.limits ?? []).flatMap(([name, limit]) => {
        const limitIn = ({ limits }: Terms) => limits?.find(([other]) => other === name)?.[1];
        return loss(`${name}: ${limit} -> ${limitIn(now) ?? 'no limit'}`, (terms) => isAbove(limitIn(terms), limit));
      }),
    ];
  });
}

/** Phrases begin with their kind. One excluded value is no substitute for another, nor is one action. */
function isLike(phrase: string): (other: string) => boolean {
  const isRewritable = !/^(action|exclusion) |Selector \S+ NotIn /.test(phrase);
  return (other) => isRewritable && other.split(' ', 1)[0] === phrase.split(' ', 1)[0];
}

const isAbove = (quantity: string | undefined, limit: string): boolean =>
  quantity === undefined || parseQuantity(quantity).compare(parseQuantity(limit)) > 0;
