import "./posts.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../src/base/limits.js";
import type { Columns } from "../../src/server/schemas/training.js";
import { analyzePosts, type PostsFile, previewPosts } from "../api.js";
import { megabytes } from "../format.js";
import { optionWanted } from "../messages.js";
import { ColumnPicker, type Role } from "../parts/column-picker.js";
import { DateQuestion } from "../parts/date-question.js";
import { DropZone, FileButton, FileFailure } from "../parts/intake.js";
import { Failure, Loading } from "../parts/states.js";
import { useRequest } from "../use-request.js";
import { Results } from "./results.js";

const ROLES: Role[] = ["text", "title", "author", "time", "id"];
const LIMIT = megabytes(LIMITS.requestBytes);

interface Props {
  source: PostsFile;
  onChange(source: PostsFile): void;
  onFile(file: File): void;
}

function Analysis({ source, onChange, onFile }: Props): JSX.Element {
  const {
    value: report,
    error,
    isLoading,
    retry,
  } = useRequest((signal) => analyzePosts(source, signal), [source]);
  const wanted = optionWanted(error?.message);
  const [wasOpened, setOpened] = useState(false);
  const isOpen = wasOpened || (wanted !== undefined && wanted !== "dateOrder");
  const preview = useRequest(isOpen ? (signal) => previewPosts(source, signal) : undefined, [source]);
  const setColumns = (columns: Columns): void => onChange({ ...source, columns });

  return (
    <>
      {error && wanted === "dateOrder" && (
        <DateQuestion
          problem={error.message}
          onAnswer={(answer) => setColumns({ ...source.columns, ...answer })}
        />
      )}
      {error && wanted !== "dateOrder" && <FileFailure error={error} retry={retry} onFile={onFile} />}
      <details open={isOpen} onToggle={({ currentTarget }) => setOpened(currentTarget.open)}>
        <summary>The columns of {source.file.name}</summary>
        <div class="card" aria-busy={preview.isLoading}>
          {preview.latest && (
            <ColumnPicker
              preview={preview.latest}
              columns={source.columns}
              roles={ROLES}
              onChange={setColumns}
            />
          )}
          {preview.error && !error && (
            <FileFailure error={preview.error} retry={preview.retry} onFile={onFile} />
          )}
          {!preview.latest && preview.isLoading && <p class="quiet">Reading the first rows…</p>}
        </div>
      </details>
      {isLoading && <Loading>Reading {source.file.name}…</Loading>}
      {report && <Results source={source} report={report} onFile={onFile} />}
    </>
  );
}

export function PostsView(): JSX.Element {
  const [source, setSource] = useState<PostsFile>();
  // The same file, once corrected, is read with the same choices.
  const take = (file: File): void =>
    setSource({ file, columns: file.name === source?.file.name ? source.columns : {} });
  const isTooLarge = source !== undefined && source.file.size > LIMITS.requestBytes;

  return (
    <DropZone name="Posts" onFile={take}>
      <header class="page-head">
        <h1>What do people post about, and how do they feel?</h1>
        {source && <FileButton onFile={take}>Choose another file</FileButton>}
      </header>
      {!source && (
        <div class="drop-target">
          <h2>Drop a file of posts here</h2>
          <p class="quiet">
            CSV, Excel, JSON or plain text, up to {LIMIT}. You get each post’s topic and emotion, and with an
            author column, a profile of each author. The server keeps nothing.
          </p>
          <FileButton onFile={take} isPrimary>
            Choose a file
          </FileButton>
        </div>
      )}
      {isTooLarge && (
        <Failure
          error={{
            message: `${source.file.name} is past the limit of ${LIMIT}. Split it, or use “moodcast analyze”.`,
          }}
        />
      )}
      {source && !isTooLarge && (
        <Analysis key={source.file.name} source={source} onChange={setSource} onFile={take} />
      )}
    </DropZone>
  );
}
