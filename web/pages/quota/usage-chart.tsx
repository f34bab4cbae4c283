import { useState } from 'preact/hooks';
import type { SizedEntry } from '../../../reports/quota/types.ts';
import { Card } from '../../ui/card.tsx';
import { percentAt, TimeAxis, timeText } from '../../ui/time-axis.tsx';

/** Use over time, under a line for the proposed limit. The drawing is 100 by 100, and is stretched to fit. */
export function UsageChart({ entry: { name, peak, limit, limitValue = 0, series = [] } }: { entry: SizedEntry }) {
  const [pointed, setPointed] = useState<number>();
  const points = series.map(([seconds, use]) => ({ time: seconds * 1000, use }));
  const [first, last] = [points[0]?.time ?? 0, points.at(-1)?.time ?? 0];
  // The last value needs some width to be seen.
  const span = { from: first, to: last + Math.max(1000, (last - first) / 200) };
  const top = 1.2 * Math.max(limitValue, ...points.map(({ use }) => use)) || 1;
  const heightOf = (use: number) => 100 - (100 * use) / top;
  const steps = `${points.map(({ time, use }) => `H${percentAt(time, span)}V${heightOf(use)}`).join('')}H100`;
  const use = points.findLast(({ time }) => time <= (pointed ?? 0))?.use;
  const summary = `Peak ${peak}, ${limit ? `proposed limit ${limit}` : 'no limit proposed'}`;

  function onPointerMove({ offsetX, currentTarget }: PointerEvent & { currentTarget: HTMLElement }): void {
    setPointed(span.from + ((span.to - span.from) * offsetX) / currentTarget.clientWidth);
  }

  return (
    <Card
      title={name}
      hint={pointed && use !== undefined ? `${amountText(name, use)} at ${timeText(pointed)}` : summary}
    >
      <div>
        <div
          class="chart"
          role="img"
          aria-label={`${name} over time. ${summary}`}
          onPointerMove={onPointerMove}
          onPointerLeave={() => setPointed(undefined)}
        >
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            <path class="area" d={`M0 100${steps}V100Z`} />
            <path class="use" d={`M0 ${heightOf(points[0]?.use ?? 0)}${steps}`} />
            {limit && <path class="limit" d={`M0 ${heightOf(limitValue)}H100`} />}
            {pointed && <path class="cursor" d={`M${percentAt(pointed, span)} 0V100`} />}
          </svg>
          {limit && <span style={{ bottom: `${100 - heightOf(limitValue)}%` }}>limit {limit}</span>}
        </div>
        <TimeAxis span={span} />
      </div>
    </Card>
  );
}

const amountText = (name: string, use: number): string =>
  name.endsWith('memory') ? `${Math.round(use / 2 ** 20)}Mi` : `${Number(use.toFixed(3))}`;
