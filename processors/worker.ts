import { answerTasks } from './answer-tasks.ts';
import { TASKS } from './tasks.ts';

// glibc hands freed memory back to the system unless it has seen a larger block freed. Compression would then spend
// a third of its time on getting it again.
Buffer.allocUnsafeSlow(12 * 2 ** 20);

answerTasks(TASKS);
