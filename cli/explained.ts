import { InputError } from '../kube/input-error.ts';

/** Runs a command for which a refusal by the system, such as a missing file or a port in use, is the user's to mend. */
export async function explained(run: () => Promise<void>): Promise<void> {
  try {
    await run();
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? new InputError(error.message) : error;
  }
}
