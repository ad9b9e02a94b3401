"""A model provider that gives one short answer with known token counts, or a scripted call."""

import contextlib
import json
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.e2e import mock_git
from tests.e2e.mock_scripts import (
    API_ERROR,
    NO_ANSWER,
    Call,
    Json,
    asked_for,
    last_prompt,
    next_call,
    tokens_asked_for,
)

# Each harness has a network of its own, so a fixed port is always free.
PORT = 8080
URL = f"http://127.0.0.1:{PORT}"
GIT_URL = URL + mock_git.PATH
API_KEY = "made-up-key-for-the-mock-api-000000"
REQUEST_LOG = "MOCK_REQUEST_LOG"  # This variable may name a file, to get each request as a line.

REPLY = "Hello from the mock API."
TOLD_OF_US = "The model was told of our server."
REFUSAL = "made-up failure"
FRESH_TOKENS, CACHE_WRITE_TOKENS, CACHE_READ_TOKENS, OUTPUT_TOKENS = 12_000, 8_000, 30_000, 450
# A prompt with these words gets an answer that is said to be long.
AT_LENGTH, LONG_OUTPUT_TOKENS = "at length", 60_000
# opencode 2 takes a summary only if it has a heading of the template that it sends.
SUMMARY_HEADING = "## Objective"


def fresh_tokens(total: int | None) -> int:
    cached = CACHE_WRITE_TOKENS + CACHE_READ_TOKENS
    return total - cached - OUTPUT_TOKENS if total else FRESH_TOKENS


def anthropic_message(model: str) -> Json:
    return {
        "id": f"msg_mock_{time.monotonic_ns()}",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": [{"type": "text", "text": REPLY}],
        "stop_reason": "end_turn",
        "stop_sequence": None,
        "usage": {
            "input_tokens": FRESH_TOKENS,
            "cache_creation_input_tokens": CACHE_WRITE_TOKENS,
            "cache_read_input_tokens": CACHE_READ_TOKENS,
            "output_tokens": OUTPUT_TOKENS,
        },
    }


def anthropic_stream(model: str, call: Call | None, reply: str, total: int | None) -> str:
    message = anthropic_message(model)
    message["usage"]["input_tokens"] = fresh_tokens(total)
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}
    if call:
        block = {"type": "tool_use", "id": _call_id(), "name": call.name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}
    events: list[Json] = [
        {"type": "message_start", "message": {**message, "content": [], "stop_reason": None}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {
            "type": "message_delta",
            "delta": {"stop_reason": "tool_use" if call else "end_turn", "stop_sequence": None},
            "usage": message["usage"],
        },
        {"type": "message_stop"},
    ]
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def openai_completion(model: str, output_tokens: int, *, chunk: bool) -> Json:
    prompt_tokens = FRESH_TOKENS + CACHE_WRITE_TOKENS + CACHE_READ_TOKENS
    text = {"role": "assistant", "content": REPLY}
    return {
        "id": f"chatcmpl-mock-{time.monotonic_ns()}",
        "object": "chat.completion.chunk" if chunk else "chat.completion",
        "created": int(time.time()),
        "model": model,
        "choices": [{"index": 0, "delta" if chunk else "message": text, "finish_reason": "stop"}],
        "usage": {
            "prompt_tokens": prompt_tokens,
            "completion_tokens": output_tokens,
            "total_tokens": prompt_tokens + output_tokens,
            "prompt_tokens_details": {"cached_tokens": CACHE_READ_TOKENS},
        },
    }


def _call_id() -> str:
    return f"toolu_{time.monotonic_ns()}"


def openai_stream(model: str, output_tokens: int, call: Call | None) -> str:
    chunk = openai_completion(model, output_tokens, chunk=True)
    if call:
        function = {"name": call.name, "arguments": json.dumps(call.arguments)}
        calls = [{"index": 0, "id": _call_id(), "type": "function", "function": function}]
        delta = {"role": "assistant", "tool_calls": calls}
        chunk["choices"] = [{"index": 0, "delta": delta, "finish_reason": "tool_calls"}]
    return f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"


def responses_item(reply: str, call: Call | None) -> Json:
    if not call:
        content = [{"type": "output_text", "text": reply}]
        return {"type": "message", "role": "assistant", "content": content}
    namespace, _, name = call.name.rpartition(".")
    item = {"call_id": _call_id(), "name": name} | ({"namespace": namespace} if namespace else {})
    if name == "exec":
        return {"type": "custom_tool_call", **item, "input": call.arguments["script"]}
    return {"type": "function_call", **item, "arguments": json.dumps(call.arguments)}


def responses_stream(reply: str, call: Call | None, total: int | None) -> str:
    prompt_tokens = fresh_tokens(total) + CACHE_WRITE_TOKENS + CACHE_READ_TOKENS
    response = {"id": f"resp_mock_{time.monotonic_ns()}"}
    usage = {
        "input_tokens": prompt_tokens,
        "input_tokens_details": {"cached_tokens": CACHE_READ_TOKENS},
        "output_tokens": OUTPUT_TOKENS,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": prompt_tokens + OUTPUT_TOKENS,
    }
    events: list[Json] = [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "item": responses_item(reply, call)},
        {"type": "response.completed", "response": {**response, "usage": usage}},
    ]
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


class MockApi(BaseHTTPRequestHandler):
    """Answers in the Anthropic and OpenAI wire formats, and as a git host."""

    def do_GET(self) -> None:
        if self.path.startswith(mock_git.PATH):
            mock_git.answer(self, b"")
        else:
            self.send_error(501)

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path.startswith(mock_git.PATH):
            mock_git.answer(self, body)
        else:
            self.answer_as_model(json.loads(body or "{}"))

    def answer_as_model(self, request: Json) -> None:
        if log := os.environ.get(REQUEST_LOG):
            with open(log, "ab", buffering=0) as file:
                file.write(json.dumps(request).encode() + b"\n")
        model, stream = request.get("model", "mock"), request.get("stream")
        route = self.path.partition("?")[0]
        call, script = next_call(request), asked_for(request)[0]
        total = tokens_asked_for(request)
        if script == NO_ANSWER:
            self.rfile.read(1)  # Until the harness hangs up.
        elif script == API_ERROR:
            self.answer({"error": {"type": "invalid_request_error", "message": REFUSAL}}, 400)
        elif route.endswith("/messages"):
            summarises = f"<template>\n{SUMMARY_HEADING}" in last_prompt(request)
            reply = f"{SUMMARY_HEADING}\n- Greet" if summarises else REPLY
            whole = anthropic_message(model)
            self.answer(anthropic_stream(model, call, reply, total) if stream else whole)
        elif route.endswith("/chat/completions"):
            long = AT_LENGTH in str(request.get("messages", [])[-1:])
            tokens = LONG_OUTPUT_TOKENS if long else OUTPUT_TOKENS
            whole = openai_completion(model, tokens, chunk=False)
            self.answer(openai_stream(model, tokens, call) if stream else whole)
        elif route.endswith("/responses"):
            reply = TOLD_OF_US if "slotline" in str(request) else REPLY
            self.answer(responses_stream(reply, call, total))
        elif route.endswith("/count_tokens"):
            self.answer({"input_tokens": FRESH_TOKENS})
        else:
            self.send_error(404)

    def answer(self, body: str | Json, status: int = 200) -> None:
        """Send a string as an event stream and anything else as JSON."""
        is_stream = isinstance(body, str)
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header(
                "Content-Type", "text/event-stream" if is_stream else "application/json"
            )
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, format: str, *args: object) -> None:
        """Keep request logs out of the output."""


def serve_in_background() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", PORT), MockApi)
    threading.Thread(target=server.serve_forever, daemon=True).start()
