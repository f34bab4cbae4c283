import { grouped } from '../../reports/text/words.ts';
import { NamespaceLink, type Place } from './links.tsx';

const MOST_NAMED = 5;

export function NamespaceLinks({ places }: { places: readonly Place[] }) {
  return (
    <p class="links">
      {places.slice(0, MOST_NAMED).map((place, n) => (
        <NamespaceLink key={n} of={place} />
      ))}
      {places.length > MOST_NAMED && <span class="muted">and {grouped(places.length - MOST_NAMED)} more</span>}
    </p>
  );
}
