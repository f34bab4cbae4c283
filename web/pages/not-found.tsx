import { href } from '../data/route.ts';
import { Heading } from '../ui/heading.tsx';

export function NotFound() {
  return (
    <>
      <Heading title="No such page" />
      <p class="empty">
        The link may be cut short or out of date. <a href={href('')}>Go to the overview</a>.
      </p>
    </>
  );
}
