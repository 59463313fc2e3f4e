// What the page and the views can import besides scripts: style sheets, and files for their addresses.

declare module "*.css";

declare module "*.svg" {
  const address: string;
  export default address;
}

declare module "*.png" {
  const address: string;
  export default address;
}

declare module "*.jpg" {
  const address: string;
  export default address;
}

declare module "*.webp" {
  const address: string;
  export default address;
}

declare module "*.woff2" {
  const address: string;
  export default address;
}

declare module "*.glb" {
  const address: string;
  export default address;
}

declare module "*.ogg" {
  const address: string;
  export default address;
}

declare module "*.wav" {
  const address: string;
  export default address;
}
