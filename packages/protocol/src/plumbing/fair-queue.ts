import type { QueuePlace } from '../contract/provider';

type Lanes<Item> = Map<object | undefined, Set<Item>>;

/** Serves lanes in turn, each in order of arrival, and background items only when no others wait. */
export class FairQueue<Item> {
  size = 0;
  /** The lane at the front of a map is next. */
  readonly #live: Lanes<Item> = new Map();
  readonly #background: Lanes<Item> = new Map();

  add(item: Item, place: QueuePlace = {}): void {
    const lanes = this.#lanesFor(place);
    lanes.set(place.lane, (lanes.get(place.lane) ?? new Set<Item>()).add(item));
    this.size++;
  }

  /** Returns false if it is no longer waiting. */
  delete(item: Item, place: QueuePlace = {}): boolean {
    const lanes = this.#lanesFor(place);
    const items = lanes.get(place.lane);
    if (!items?.delete(item)) return false;
    if (items.size === 0) lanes.delete(place.lane);
    this.size--;
    return true;
  }

  shift(): Item | undefined {
    const lanes = this.#live.size > 0 ? this.#live : this.#background;
    for (const [lane, items] of lanes) {
      const [item] = items;
      items.delete(item as Item);
      lanes.delete(lane);
      if (items.size > 0) lanes.set(lane, items);
      this.size--;
      return item;
    }
    return undefined;
  }

  /** The item to drop for room: the oldest of the longest lane, and background work first. */
  get mostExpendable(): Item | undefined {
    let longest = new Set<Item>();
    for (const items of (this.#background.size > 0 ? this.#background : this.#live).values()) {
      if (items.size > longest.size) longest = items;
    }
    return longest.values().next().value;
  }

  #lanesFor({ isBackground }: QueuePlace): Lanes<Item> {
    return isBackground ? this.#background : this.#live;
  }
}
