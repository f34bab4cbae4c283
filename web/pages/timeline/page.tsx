import { embedded } from '../../data/file.ts';
import { href, useParams } from '../../data/route.ts';
import { ClusterChoice } from '../../parts/cluster-choice.tsx';
import { NamespaceField } from '../../parts/namespace-field.tsx';
import { RangeChoice } from '../../parts/range-choice.tsx';
import { Heading } from '../../ui/heading.tsx';
import { TimeField } from '../../ui/time-field.tsx';
import { Exemptions } from './exemptions.tsx';
import { Fixed } from './fixed.tsx';
import { Lanes } from './lanes.tsx';
import { Running } from './running.tsx';
import { Section, type SectionProps, useHistory } from './section.tsx';
import { Trend } from './trend.tsx';
import { Violations } from './violations.tsx';
import { Weakenings } from './weakenings.tsx';

interface View {
  readonly name?: string;
  readonly title: string;
  readonly sections: readonly SectionProps[];
}

const LEVELS: View = {
  title: 'Levels and weakenings',
  sections: [
    { question: 'levels', Card: Lanes, size: 8 },
    { question: 'weakenings', Card: Weakenings, size: 10, isSecond: true },
  ],
};

const VIEWS: readonly View[] = [
  LEVELS,
  {
    name: 'violations',
    title: 'Violations',
    sections: [
      { question: 'trend', Card: Trend, size: 14 },
      { question: 'violations', Card: Violations, isSecond: true },
    ],
  },
  { name: 'running', title: 'Running', sections: [{ question: 'running', Card: Running }] },
  { name: 'exemptions', title: 'Exemptions', sections: [{ question: 'exemptions', Card: Exemptions }] },
  { name: 'fixes', title: 'Time to fix', sections: [{ question: 'fixes', Card: Fixed }] },
];

export function TimelinePage() {
  const { namespace, cluster, at, view: asked } = useParams();
  const view = VIEWS.find(({ name }) => name === asked) ?? LEVELS;
  const clusters = useHistory('levels', 1).answer.value?.coverage.clusters;
  return (
    <>
      <Heading title="Timeline">
        {!embedded && <NamespaceField />}
        <ClusterChoice clusters={clusters} />
        {view.name === 'running' && !embedded && <TimeField label="At (UTC)" param="at" />}
        {!at && <RangeChoice />}
      </Heading>
      <nav class="tabs" aria-label="Questions">
        {VIEWS.map(({ name, title }) => (
          <a
            key={title}
            href={href('timeline', { cluster, namespace, view: name })}
            aria-current={name === view.name ? 'page' : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      {view.sections.map((section) => (
        <Section key={section.question} {...section} />
      ))}
    </>
  );
}
