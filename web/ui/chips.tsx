import { Text } from './text.tsx';

export function Chips({ items }: { items: readonly string[] }) {
  return (
    <span class="chips">
      {items.map((item) => (
        <code key={item}>
          <Text>{item}</Text>
        </code>
      ))}
    </span>
  );
}
