import type { Place } from '../../reports/history/types.ts';
import { grouped } from '../../reports/text/words.ts';
import { NamespaceLink } from './links.tsx';

const MOST_NAMED = 5;

export function NamespaceLinks({ places }: { places: readonly Place[] }) {
  // One more name takes no more room than saying that there is one.
  const named = places.length > MOST_NAMED + 1 ? places.slice(0, MOST_NAMED) : places;
  return (
    <p class="links">
      {named.map((place, n) => (
        <NamespaceLink key={n} of={place} />
      ))}
      {named !== places && <span class="muted">and {grouped(places.length - MOST_NAMED)} more</span>}
    </p>
  );
}
