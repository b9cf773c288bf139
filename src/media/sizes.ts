const WIDTHS = [480, 800, 1280, 1920];

/** The widths in which an image is kept, none of them wider than the original. */
export const widthsFor = (width: number): number[] => [
  ...new Set(WIDTHS.map((step) => Math.min(step, width))),
];

export const sizeName = (hash: string, width: number): string => `${hash}-${width}.webp`;
