/** The bundler turns an image into a data URL. */
declare module '*.svg' {
  const url: string;
  export default url;
}
