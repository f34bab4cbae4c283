import { useHistory } from '../timeline/section.tsx';
import { Weakenings } from '../timeline/weakenings.tsx';

/** An extra that shows only when there is something to tell. The timeline has the whole answer, or why there is none. */
export function Weakened() {
  const { answer, pager } = useHistory('weakenings', 5);
  return answer.value?.totals.weakenings ? <Weakenings history={answer.value} pager={pager} /> : null;
}
