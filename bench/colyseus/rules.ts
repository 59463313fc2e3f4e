// The rules of internal/swarm.

const edge = 256; // metres from the middle
const speed = 5; // metres a second
const maxTurn = Math.PI; // radians a second
const hurtOdds = 0.01; // each tick

function between(low: number, high: number): number {
  return low + (high - low) * Math.random();
}

/** A rate of turn from -1 to 1, picked again every 0.5 to 2 s. */
export class Whim {
  private turn = 0;
  private until = 0;

  follow(time: number): number {
    if (time >= this.until) {
      this.turn = between(-1, 1);
      this.until = time + between(0.5, 2);
    }
    return this.turn;
  }
}

export class Body {
  x = between(-edge, edge);
  y = 0;
  z = between(-edge, edge);
  yaw = between(-Math.PI, Math.PI);
  health = 100;
  private readonly phase = between(-Math.PI, Math.PI);

  step(turn: number, time: number, dt: number): void {
    this.yaw += turn * maxTurn * dt;
    const x = this.x + Math.sin(this.yaw) * speed * dt;
    const z = this.z + Math.cos(this.yaw) * speed * dt;
    if (Math.max(Math.abs(x), Math.abs(z)) > edge) {
      this.yaw += Math.PI;
    } else {
      this.x = x;
      this.z = z;
    }
    this.y = 2 * Math.sin(0.5 * time + this.phase);
    if (Math.random() < hurtOdds) this.health = Math.floor(between(0, 101));
  }
}
