import { answerTasks } from './answer-tasks.ts';
import { TASKS } from './tasks.ts';

answerTasks(TASKS);
