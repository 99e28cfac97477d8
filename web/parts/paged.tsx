import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../src/base/reporter.js";

/** The first items of a list, and a button that shows `step` more. */
export function usePaged<Item>(
  items: readonly Item[],
  step: number,
  atFirst: number = step,
): [Item[], JSX.Element | null] {
  const [limit, setLimit] = useState(atFirst);
  const more = (
    <button type="button" class="more" onClick={() => setLimit(limit + step)}>
      Show more <span class="quiet">{counted(items.length - limit, "left", "left")}</span>
    </button>
  );
  return [items.slice(0, limit), items.length > limit ? more : null];
}

/** Moving the focus away from a field or a slider would cut short what the user is doing with it. */
export function isInControl(): boolean {
  return document.activeElement?.matches("input, select") ?? false;
}

interface Props<Item> {
  /** Tells this list from the others that the user may come back to. */
  name: string;
  items: readonly Item[];
  /** An item's link. */
  children(item: Item): ComponentChildren;
}

const PAGE = 30;

/** For each list that was left by one of its links: which, and how far down the window it stood. */
const departures = new Map<string, { id: string; top: number }>();

/** A paged list of links. On the way back it opens at the link that was followed, and gives that the focus. */
export function LinkList<Item extends { id: string }>({ name, items, children }: Props<Item>): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  const departure = departures.get(name);
  const place = departure ? items.findIndex(({ id }) => id === departure.id) : -1;
  const [shown, more] = usePaged(items, PAGE, PAGE * Math.max(1, Math.ceil((place + 1) / PAGE)));

  useLayoutEffect(() => {
    const link = list.current?.children[place]?.querySelector("a");
    departures.delete(name);
    if (!departure || !link || isInControl()) return;
    link.focus({ preventScroll: true });
    // The sidebar scrolls on a wide screen, and the page on a narrow one.
    for (const scroller of [link.closest(".sidebar"), window]) {
      scroller?.scrollBy(0, link.getBoundingClientRect().top - departure.top);
    }
  }, []);

  return (
    <>
      <ul class="entries" ref={list}>
        {shown.map((item) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: Enter on the link inside is a click too.
          <li
            key={item.id}
            onClick={({ currentTarget }) => {
              const top = currentTarget.querySelector("a")?.getBoundingClientRect().top ?? 0;
              departures.set(name, { id: item.id, top });
            }}
          >
            {children(item)}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
