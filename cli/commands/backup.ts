import type { Command } from 'commander';
import { backUp } from '../../store/backup.ts';

import { databaseOption } from '../options.ts';

export function define(command: Command): void {
  command
    .argument('<copy>', 'the file to make; it must not exist')
    .addOption(databaseOption())
    .action((copy: string, { db }: { db: string }) => backUp(db, copy));
}
