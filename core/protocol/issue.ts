import type * as z from "zod/mini";

/** The first difference from a schema. A misspelt field comes before the one that is missing because of it. */
export function firstIssue({ issues }: z.core.$ZodError): z.core.$ZodIssue | undefined {
  return issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
}

/** Says in a few words where a value first differs from its schema, and how. It never repeats the value. */
export function explainIssue(error: z.core.$ZodError): string {
  const issue = firstIssue(error);
  const where = issue?.path.length ? `"${issue.path.join(".")}"` : "the value";
  switch (issue?.code) {
    case "invalid_type":
      return `${where} must be of type ${issue.expected}`;
    case "invalid_value":
      return `${where} must be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}`;
    case "too_small":
      return `${where} must be at least ${issue.minimum}`;
    case "too_big":
      return `${where} must be at most ${issue.maximum}`;
    case "unrecognized_keys":
      return `${where} has no field "${issue.keys[0]}"`;
    case "custom":
      return `${where}: ${issue.message}`;
    default:
      return `${where} is not valid`;
  }
}
