import { fromRoot, kubeWhatif, type Suite } from '../bench.ts';

export const startUp: Suite = {
  name: 'start-up',
  async run(bench) {
    const { node, help, example } = bench.compare('Start-up', {
      node: [process.execPath, '-e', ''],
      help: kubeWhatif('--help'),
      example: kubeWhatif('analyze', fromRoot('examples/audit.jsonl.gz'), '--state', fromRoot('examples/state.yaml')),
    });
    bench.target('--help, beyond bare node', 1000 * (help.seconds - node.seconds), ' ms', { atMost: 100 });
    bench.target('The bundled example, beyond bare node', 1000 * (example.seconds - node.seconds), ' ms', {
      atMost: 300,
    });
  },
};
