import { plural } from '../../reports/text/words.ts';
import type { BlindSpot } from '../../reports/types.ts';
import { Fold } from '../ui/fold.tsx';
import { List } from '../ui/list.tsx';
import { Notice } from '../ui/notice.tsx';

const MOST_SHOWN = 4;

/** Goes above anything that reads as good news. */
export function BlindSpots({ spots }: { spots: readonly BlindSpot[] }) {
  if (spots.length === 0) return null;
  const texts = spots.map(({ text }) => text);
  return (
    <Notice tone="warn" title={`${plural(spots.length, 'blind spot')} could hide a denial`}>
      <List items={texts.slice(0, MOST_SHOWN)} />
      {texts.length > MOST_SHOWN && (
        <Fold title={`${texts.length - MOST_SHOWN} more`}>
          <List items={texts.slice(MOST_SHOWN)} />
        </Fold>
      )}
    </Notice>
  );
}
