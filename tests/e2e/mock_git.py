"""The project as a git URL on the mock's network, from which harnesses install the plugins."""

import os
import subprocess
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from tests.e2e.machine import CALLER_ENV, CHECKOUT, require

PATH = "/projects/slotline.git"
REPOSITORY = "MOCK_REPOSITORY"  # This variable names the repository that is served.


def copy_of_checkout(folder: Path) -> Path:
    """A repository of one commit, with the checkout's tracked files as they are now."""
    git = require("git")
    names = subprocess.check_output([git, "ls-files", "-z"], cwd=CHECKOUT, env=CALLER_ENV)
    subprocess.run([git, "init", "--quiet", "--bare", "-b", "main", folder], env={}, check=True)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    there = [git, *identity, "--git-dir", folder, "--work-tree", CHECKOUT]
    add = [*there, "update-index", "--add", "--remove", "-z", "--stdin"]
    subprocess.run(add, input=names, cwd=CHECKOUT, env={}, check=True)
    subprocess.run([*there, "commit", "--quiet", "--message=All"], cwd=CHECKOUT, env={}, check=True)
    return folder


def answer(request: BaseHTTPRequestHandler, body: bytes) -> None:
    """git's own CGI program prints the headers and the body."""
    path, _, query = request.path.removeprefix(PATH).partition("?")
    variables = {
        "GIT_PROJECT_ROOT": os.environ[REPOSITORY],
        "GIT_HTTP_EXPORT_ALL": "1",
        "REQUEST_METHOD": request.command,
        "PATH_INFO": path,
        "QUERY_STRING": query,
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
    }
    output = subprocess.check_output([require("git"), "http-backend"], input=body, env=variables)
    request.send_response(200)
    request.flush_headers()
    request.wfile.write(output)
