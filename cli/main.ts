import { Command, CommanderError } from 'commander';
import { InputError } from '../kube/input-error.ts';
import manifest from '../package.json' with { type: 'json' };
import { printable } from '../reports/text/printable.ts';
import { COMMANDS } from './commands/index.ts';

const COULD_NOT_RUN = 2;

// A reader such as `head` may stop before we do.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.stderr.write(`kube-whatif: cannot write the output: ${error.message}\n`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : COULD_NOT_RUN);
});

const program = new Command('kube-whatif')
  .description(
    'Replay Kubernetes audit logs through the admission chain, with a change in force, and see what would break.',
  )
  .version(manifest.version)
  .addHelpText(
    'after',
    '\nStart with:\n  kube-whatif snapshot > state.yaml\n  kube-whatif analyze audit.log --state state.yaml',
  )
  .exitOverride();

async function main([first, second]: string[]): Promise<void> {
  for (const { name, summary, load } of COMMANDS) {
    const command = program.command(name).summary(summary).description(summary);
    // Only the command that is asked for is loaded.
    if (name === (first === 'help' ? second : first)) (await load()).define(command);
  }
  await program.parseAsync();
}

main(process.argv.slice(2)).catch((error: unknown) => {
  // A refusal by the system, such as a missing file or a port in use, is the user's to mend too.
  const isUsers = error instanceof InputError || (error instanceof Error && 'syscall' in error);
  if (isUsers) process.stderr.write(`kube-whatif: ${printable(error.message)}\n`);
  else if (!(error instanceof CommanderError)) console.error('kube-whatif: internal error; please report it.\n', error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
});
