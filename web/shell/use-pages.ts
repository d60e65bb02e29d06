import { useEffect, useState } from "preact/hooks";
import { poll } from "../state/poll.js";

const INTERVAL_MS = 30_000;

type Page<Item> = { items: Item[]; next: string | null };

interface Pages<Item> {
  items: Item[];
  /** Null when all are shown. */
  showMore: (() => void) | null;
}

/** A paged list that is read again from its start, now and then and whenever `inputs` change. */
export function usePages<Item>(
  load: (after?: string) => Promise<Page<Item>>,
  inputs: unknown[],
): Pages<Item> {
  const [wanted, setWanted] = useState(1);
  const [list, setList] = useState<Page<Item>>({ items: [], next: null });
  useEffect(() => {
    const reading = new AbortController();
    const read = async (): Promise<void> => {
      let all = await load();
      for (let pages = 1; pages < wanted && all.next; pages++) {
        const { items, next } = await load(all.next);
        all = { items: [...all.items, ...items], next };
      }
      if (!reading.signal.aborted) setList(all);
    };
    poll(read, INTERVAL_MS, reading.signal);
    return () => reading.abort();
  }, [wanted, ...inputs]);
  return { items: list.items, showMore: list.next ? () => setWanted(wanted + 1) : null };
}
