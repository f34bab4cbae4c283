import { groupBy } from '../../../reports/collections.ts';
import type { NamespacePlan } from '../../../reports/plan/types.ts';
import { plural } from '../../../reports/text/words.ts';
import { Code } from '../../ui/code.tsx';
import { Fold } from '../../ui/fold.tsx';
import { Text } from '../../ui/text.tsx';

export const scriptOf = (changed: readonly NamespacePlan[]): string => changed.map(({ command }) => command).join('\n');

/** Each cluster's commands are copied apart: a label that is safe in one may not be in its namesake in another. */
export function Commands({ changed, hasClusters }: { changed: readonly NamespacePlan[]; hasClusters: boolean }) {
  return (
    <>
      {[...groupBy(changed, ({ cluster }) => cluster)].map(([cluster, members]) => (
        <Fold
          key={cluster}
          title={
            <Text>{`${plural(members.length, 'kubectl command')}${hasClusters ? ` for cluster ${cluster}` : ''}`}</Text>
          }
        >
          <Code text={scriptOf(members)} mostLines={40} what={hasClusters ? `commands for ${cluster}` : undefined} />
        </Fold>
      ))}
    </>
  );
}
