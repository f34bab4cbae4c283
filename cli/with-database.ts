import { Store } from '../store/store.ts';

/** Runs a question against one consistent view of a database, which `serve` may be writing to meanwhile. */
export async function withDatabase(path: string, ask: (store: Store) => void | Promise<void>): Promise<void> {
  const store = new Store({ mode: 'read', path });
  try {
    store.db.holdSnapshot();
    await ask(store);
  } finally {
    store.close();
  }
}
