// Lets the page and the views import style sheets, which the bundler collects.
declare module "*.css";
