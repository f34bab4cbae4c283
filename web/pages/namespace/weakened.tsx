import { useFilter } from '../../data/route.ts';
import { useAnswer } from '../../data/use-answer.ts';
import type { Place } from '../../parts/links.tsx';
import { PAGE_SIZE, useOffset } from '../../ui/pager.tsx';
import { Weakenings } from '../timeline/weakenings.tsx';

/** An extra that shows only when there is something to tell. The timeline has the whole answer, or why there is none. */
export function Weakened({ place }: { place: Place }) {
  const query = { ...useFilter(), ...place, question: 'weakenings', limit: PAGE_SIZE, offset: useOffset() };
  const { value: history } = useAnswer('history', query);
  return history?.totals.weakenings ? <Weakenings history={history} /> : null;
}
