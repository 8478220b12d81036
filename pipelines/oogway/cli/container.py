"""`oogway container`: the steps that compose.yaml runs, and the login that they make."""

from pathlib import Path
from typing import Annotated

import typer

from oogway.cli import installing, signing_in
from oogway.cli.common import load_settings
from oogway.domain.errors import SetupError, UnauthenticatedError
from oogway.launch import container, plugin, terminal, webui_setup
from oogway.launch.webui_api import WebUI

app = typer.Typer(no_args_is_help=True, help="For the stack in Docker.")


@app.command()
def login() -> None:
    """Print the first login of the Open WebUI in Docker."""
    email, password = webui_setup.first_login(load_settings())
    terminal.out.print(f"Email:    {email}\nPassword: {password}")
    terminal.out.print("If you have changed them in Open WebUI, use your own.")


@app.command()
def secrets(
    for_postgres: Annotated[Path, typer.Option(help="The file for the database's password.")],
    for_webui: Annotated[Path, typer.Option(help="The file for the admin's password.")],
) -> None:
    """Make the passwords that are missing. compose.yaml runs it."""
    container.hand_out_secrets(load_settings(), for_postgres, for_webui)


@app.command()
def install(
    webui: Annotated[str, typer.Option(help="Open WebUI's address.")],
    service_url: Annotated[str, typer.Option(help="The service's, as Open WebUI reaches it.")],
) -> None:
    """Install or update the plugin, with the kept login. compose.yaml runs it."""
    settings = load_settings(as_served=False)
    client = WebUI(signing_in.address("--webui", webui))
    try:
        webui_setup.sign_in(settings, client)
    except UnauthenticatedError as error:
        raise SetupError(
            "Could not sign in to Open WebUI, so the plugin stays as it was. Write an admin's "
            "OOGWAY_ADMIN_EMAIL and OOGWAY_ADMIN_PASSWORD into .env, and start again."
        ) from error
    installing.put_in(settings, client, signing_in.address("--service-url", service_url))
    if reason := plugin.unreachable(client):
        raise SetupError(f"The plugin is installed, but from inside Open WebUI: {reason}")
    terminal.out.print("Oogway is up.")
