declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.gz" {
  const base64: string;
  export default base64;
}
