/** In degrees, from the top of the picture to the bottom. */
export const fieldOfView = 72;

/** Where a free camera starts: high over one wing, with all of the fortress in sight. */
export const overview = { from: { x: 21, y: 25, z: 32 }, toward: { x: 2, y: -5, z: 4 }, speed: 16 };
