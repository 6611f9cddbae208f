// What the window and the worker say to each other. `src/tui/page/` has the other side.

type Key = string | { Char: string } | { Ctrl: string };
type Pair = [number, number];

type PageMessage =
  | { size: Pair }
  | { link: string }
  | { key: Key }
  | { paste: string }
  | { click: Pair }
  | { drag: Pair }
  | "several_files"
  | "storage_failed";

interface Stored {
  own: string | null;
  shared: string[];
}

type ToWorker =
  | { start: { wasm: string; seed: number; link: string; stored: Stored } }
  | { file: File }
  | { input: PageMessage };

interface TextRun {
  text: string;
  columns: number;
  ink: string | null;
  is_bold: boolean;
}

interface Frame {
  picture: {
    view_box: string;
    rows: TextRun[][];
    paths: [layer: string, colour: string, path: string][];
  };
  cursor: Pair | null;
  is_busy: boolean;
  takes_text: boolean;
  takes_file: boolean;
  takes_drags: boolean;
  link: string | null;
  storage: { own: string; in_use: string[]; added: string[]; removed: string[] } | null;
  downloads: { name: string; text: string }[];
}
