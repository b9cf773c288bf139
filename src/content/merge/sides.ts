/** The owner's version, the other one, and the version that both grew from. */
export interface Sides<T> {
  base: T;
  mine: T;
  theirs: T;
}

export type Side = "mine" | "theirs";

export const mapSides = <T, U>({ base, mine, theirs }: Sides<T>, change: (value: T) => U): Sides<U> => ({
  base: change(base),
  mine: change(mine),
  theirs: change(theirs),
});

export const isOnAllSides = <T>(sides: Sides<T | undefined>): sides is Sides<T> =>
  !Object.values(sides).includes(undefined);
