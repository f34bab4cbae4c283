import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Activation, Environment, type Program } from '../../admission/cel/index.ts';
import { fromRoot, type Suite } from '../bench.ts';
import { median } from '../measure.ts';
import { POLICIES } from '../policies.ts';

/** Of each expression, in each turn. */
const EVALUATIONS = 50_000;

interface Timing {
  readonly nanos: number;
  readonly passes: number;
}

function examplePods(): unknown[] {
  const lines = gunzipSync(readFileSync(fromRoot('examples/audit.jsonl.gz')))
    .toString()
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line).responseObject).filter((object) => object?.kind === 'Pod');
}

/** The same loop as in go/cel/main.go: a new activation for every evaluation. */
function time(program: Program, pods: readonly unknown[], rounds: number): Timing {
  const requests = pods.map((pod) => ({ object: () => pod }));
  let passes = 0;
  const start = performance.now();
  for (let round = 0; round < rounds; round++) {
    for (const inputs of requests) if (program.evaluate(new Activation(inputs)) === true) passes++;
  }
  return { nanos: ((performance.now() - start) * 1e6) / (rounds * pods.length), passes };
}

export const cel: Suite = {
  name: 'cel',
  needs: ['go'],
  async run(bench) {
    const peer = bench.goProgram('./cel');
    const pods = examplePods();
    const expressions = Object.values(POLICIES);
    const rounds = Math.ceil(EVALUATIONS / pods.length);
    const programs = expressions.map((expression) => new Environment().compile(expression));
    const input = JSON.stringify({ expressions, pods, rounds });
    const celGo = (...flags: string[]): Timing[] => JSON.parse(execFileSync(peer, flags, { input, encoding: 'utf8' }));
    const turn = () => [programs.map((program) => time(program, pods, rounds)), celGo(), celGo('-track-cost')];
    const [, ...turns] = Array.from({ length: bench.options.runs + 1 }, turn);

    console.log(`\n### One CEL evaluation, on ${pods.length} pods\n`);
    console.log('| Rule | kube-whatif, ns | cel-go, ns | cel-go counting cost, ns |\n| --- | --: | --: | --: |');
    const rows = Object.keys(POLICIES).map((name, index) => {
      const passes = new Set(turns.flat().map((timings) => timings[index]?.passes));
      if (passes.size > 1) throw new Error(`cel-go and kube-whatif disagree on ${name}`);
      const row = [0, 1, 2].map((who) => median(turns.map((each) => each[who]?.[index]?.nanos ?? Number.NaN)));
      console.log(`| ${name} | ${row.map(Math.round).join(' | ')} |`);
      return row;
    });
    console.log();
    const total = (who: number) => rows.reduce((sum, row) => sum + (row[who] ?? Number.NaN), 0);
    const ratios = rows.map(([ours = Number.NaN, theirs = Number.NaN]) => theirs / ours);
    bench.target('Speed against cel-go, all rules together', total(1) / total(0), 'x', { atLeast: 2 });
    bench.target('Speed against cel-go, the median rule', median(ratios), 'x', { atLeast: 2 });
    bench.target('Speed against cel-go, the worst rule', Math.min(...ratios), 'x');
    bench.target('Speed against cel-go counting cost, as we do', total(2) / total(0), 'x');
  },
};
