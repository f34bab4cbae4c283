import { setParams, useParams } from '../data/route.ts';

export function Search({ label }: { label: string }) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={useParams().search ?? ''}
      onInput={({ currentTarget }) => setParams({ search: currentTarget.value })}
    />
  );
}

/** Whether a text holds every word that is searched for. */
export function matcherOf(search = ''): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}
