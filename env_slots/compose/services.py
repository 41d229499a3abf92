"""What a resolved config says of its services: which is the app, which must finish, what each speaks."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from env_slots.compose.cli import Config
from env_slots.protocol import EnvNotReady, SlotUsageError

_SCHEMES = {
    5432: "postgresql", 3306: "mysql", 1433: "mssql", 27017: "mongodb", 6379: "redis", 11211: "memcached",
    5672: "amqp", 9092: "kafka", 4222: "nats", 1883: "mqtt", 25: "smtp", 587: "smtp", 1025: "smtp",
    22: "ssh", 50051: "grpc", 9229: "tcp", 5678: "tcp", 5005: "tcp",
}  # fmt: skip


@dataclass(frozen=True)
class Primary:
    service: str
    port: int


def published(service: Config) -> list[tuple[int, str]]:
    """Each container port and its protocol. Compose has already spelled out the ranges."""
    ports = []
    for port in service.get("ports") or ():
        if isinstance(port, dict):
            ports.append((int(port["target"]), port.get("protocol") or "tcp"))
        else:
            number, _, protocol = str(port).rpartition(":")[2].partition("/")
            ports.append((int(number), protocol or "tcp"))
    return list(dict.fromkeys(ports))


def tcp_ports(service: Config) -> list[int]:
    return [port for port, protocol in published(service) if protocol == "tcp"]


def scheme_of(service: Config, port: int) -> str:
    variables = service.get("environment") or {}
    return (
        "postgresql"
        if _is_postgres(service) and str(port) == variables.get("PGPORT")
        else _SCHEMES.get(port, "http")
    )


def _is_postgres(service: Config) -> bool:
    return "postg" in service.get("image", "")


def choose_primary(services: dict[str, Config], wanted: str | None) -> Primary:
    """`wanted` is NAME or NAME:PORT."""
    if wanted:
        name, _, port = wanted.partition(":")
        if name not in services or (port and not (port.isdecimal() and 0 < int(port) < 65536)):
            raise SlotUsageError(f"--service must be one of {', '.join(services)}, with or without :PORT.")
        service = services[name]
        ports = [int(port)] if port else _http_ports(service) or tcp_ports(service) or _exposed(service)
        if not ports:
            raise SlotUsageError(f"The service {name} publishes no port. Name one: --service {name}:8000.")
        return Primary(name, ports[0])
    offers = {name: ports for name, service in services.items() if (ports := _http_ports(service))}
    offers = offers or {name: ports for name, service in services.items() if (ports := _exposed(service))}
    if len(offers) > 1:
        raise SlotUsageError(
            f"Several services may serve HTTP: {', '.join(offers)}. Pick one with --service."
        )
    if not offers:
        raise EnvNotReady("No service publishes an HTTP port. Add `ports:`, or give --service NAME:PORT.")
    [(name, ports)] = offers.items()
    return Primary(name, ports[0])


def _http_ports(service: Config) -> list[int]:
    return [port for port in tcp_ports(service) if scheme_of(service, port) == "http"]


def _exposed(service: Config) -> list[int]:
    numbers = (str(port).removesuffix("/tcp") for port in service.get("expose") or ())
    return [int(port) for port in numbers if port.isdecimal() and scheme_of(service, int(port)) == "http"]


def one_shots(services: dict[str, Config], primary: Primary) -> set[str]:
    """The services that must exit with 0 before the stack is ready."""
    awaited = {
        name
        for service in services.values()
        for name, edge in (service.get("depends_on") or {}).items()
        if edge.get("condition") == "service_completed_successfully"
    }
    jobs = {
        name
        for name, service in services.items()
        if service.get("restart") == "no"
        and not (service.get("ports") or service.get("expose") or _has_health_check(service))
    }
    return (awaited | jobs) - {primary.service}


def _has_health_check(service: Config) -> bool:
    check = service.get("healthcheck")
    return bool(check and not check.get("disable") and check.get("test") != ["NONE"])


def describe(services: dict[str, Config], host_ports: dict[tuple[str, int], int]) -> dict[str, Any]:
    """The handle's `endpoints` and `credentials`. A service's further ports are named NAME:PORT."""
    endpoints: dict[str, str] = {}
    credentials: dict[str, str] = {}
    for (name, port), host_port in host_ports.items():
        scheme = scheme_of(services[name], port)
        url = f"{scheme}://127.0.0.1:{host_port}"
        if scheme == "postgresql":
            variables = services[name].get("environment") or {}
            user = str(variables.get("POSTGRES_USER") or "postgres")
            password = str(variables.get("POSTGRES_PASSWORD") or "")
            login = {"db_user": user, "db_password": password} if password else {"db_user": user}
            credentials = credentials or login
            if login != credentials:
                url = url.replace("//", f"//{quote(user, safe='')}:{quote(password, safe='')}@")
            url += f"/{quote(str(variables.get('POSTGRES_DB') or user), safe='')}"
        endpoints[f"{name}:{port}" if name in endpoints else name] = url
    return {"endpoints": endpoints, "credentials": credentials} if credentials else {"endpoints": endpoints}
