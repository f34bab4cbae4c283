import { embedded } from '../../data/file.ts';
import { href, useParams } from '../../data/route.ts';
import { useAnswer } from '../../data/use-answer.ts';
import { Await } from '../../ui/await.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Heading } from '../../ui/heading.tsx';
import { Proposal } from './proposal.tsx';
import { QuotaList } from './quota-list.tsx';

const HEADROOMS = ['0', '10', '20', '30', '50', '100'];

export function QuotaPage() {
  const { cluster, namespace, headroom } = useParams();
  const answer = useAnswer('quota', { cluster, namespace, headroom });
  const used = answer.value && `${answer.value.headroom}`;
  return (
    <>
      <Heading title={namespace ?? 'Quota'} trail={namespace ? [['Quota', href('quota', { headroom })]] : undefined}>
        {!embedded && <Choice label="Headroom, %" param="headroom" options={HEADROOMS} fallback={used} />}
      </Heading>
      <Await answer={answer} what="quota use">
        {(sizing) => {
          const [first] = sizing.namespaces;
          if (!first) return <p class="empty">No input shows a pod or a claim here, so there is nothing to size.</p>;
          return namespace ? <Proposal it={first} headroom={sizing.headroom} /> : <QuotaList sizing={sizing} />;
        }}
      </Await>
    </>
  );
}
