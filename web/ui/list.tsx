import { printable } from '../../reports/text/printable.ts';

export function List({ items }: { items: readonly string[] }) {
  if (items.length === 0) return null;
  return (
    <ul class="list">
      {items.map((item) => (
        <li key={item}>{printable(item)}</li>
      ))}
    </ul>
  );
}
