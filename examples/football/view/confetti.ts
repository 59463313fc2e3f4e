/** Throws confetti out of the goal at `x`. It returns what draws that as it is `age` seconds later. */
export function confetti(pen: CanvasRenderingContext2D, x: number, colour: string): (age: number) => void {
  const bits = Array.from({ length: 160 }, (_, i) => ({
    angle: 3 * (Math.random() - 0.5),
    range: 24 * Math.random(),
    life: 1.2 + Math.random(),
    colour: i % 3 ? colour : "white",
  }));
  return (age) => {
    for (const { angle, range, life, colour } of bits) {
      if (age > life) continue;
      const far = range * (1 - Math.exp(-2.5 * age));
      const flutter = Math.sin(12 * (life - age));
      pen.fillStyle = colour;
      pen.fillRect(x - Math.sign(x) * far * Math.cos(angle), far * Math.sin(angle), 0.35, 0.35 * flutter);
    }
  };
}
