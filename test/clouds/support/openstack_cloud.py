"""Real OpenStack services on loopback: `python openstack_cloud.py DIR`. Run it in a network namespace.

One process for each service, SQLite, and oslo.messaging's in-memory transport. Prints "ready".
"""
import ctypes, importlib, os, signal, socket, socketserver, subprocess, sys, time
from wsgiref import simple_server

DIR = os.path.abspath(sys.argv[1])
ETC = f'{sys.prefix}/etc'
PORTS = dict(keystone=5000, glance=9292, placement=8778, neutron=9696, octavia=9876, cinder=8776, nova=8774)
URL = {name: f'http://127.0.0.1:{port}' for name, port in PORTS.items()}
ZONES = ['az1', 'az2', 'az3', 'nova']  # One host in each, named after it.
ADMIN = dict(auth_url=URL['keystone'] + '/v3', username='admin', password='secret', project_name='admin',
             user_domain_id='default', project_domain_id='default')
AUTH = dict(ADMIN, auth_type='password', region_name='RegionOne', valid_interfaces='public')


def database(name):
    return dict(connection=f'sqlite:///{DIR}/{name}.db', sqlite_synchronous=False, pool_timeout='')  # Octavia sets one.


def configure(name, DEFAULT={}, **sections):
    sections = dict(
        DEFAULT=dict(transport_url='fake:/', state_path=DIR, use_stderr=True, log_options=False, **DEFAULT),
        database=database(name), oslo_concurrency=dict(lock_path=DIR),
        keystone_authtoken=dict(AUTH, interface='public', www_authenticate_uri=URL['keystone']), **sections)
    path = f'{DIR}/{name}.conf'
    with open(path, 'w') as file:
        for section, options in sections.items():
            print(f'[{section}]', *(f'{key} = {value}' for key, value in options.items()), sep='\n', file=file)
    sys.argv[1:] = ['--config-file', path]
    os.environ[f'OS_{name.upper()}_CONFIG_DIR'] = DIR


def manage(program, *args):
    subprocess.run([f'{sys.prefix}/bin/{program}', *sys.argv[1:], *args], check=True)


def wait_for(*names):
    for name in names:
        while socket.socket().connect_ex(('127.0.0.1', PORTS[name])):
            time.sleep(0.2)


def application(module):
    return importlib.import_module(module).application


def begin_with(replacement):
    """Under a plain BEGIN, SQLite refuses at once to turn a reader into a writer while another thread writes."""
    from sqlalchemy import Engine, event

    @event.listens_for(Engine, 'before_cursor_execute', retval=True)
    def _(connection, cursor, statement, parameters, *rest):
        if statement == 'BEGIN':
            cursor.execute('PRAGMA busy_timeout = 60000')
            statement = replacement
        return statement, parameters


def create_tables(name, metadata):
    """For the services whose migrations do not run on SQLite."""
    import sqlalchemy
    metadata.create_all(sqlalchemy.create_engine(database(name)['connection']))


def keystone():
    configure('keystone', identity=dict(password_hash_rounds=4), token=dict(expiration=86400),
              fernet_tokens=dict(key_repository=f'{DIR}/keys'), fernet_receipts=dict(key_repository=f'{DIR}/keys'),
              credential=dict(key_repository=f'{DIR}/credential-keys'))
    manage('keystone-manage', 'db_sync')
    manage('keystone-manage', 'fernet_setup', f'--keystone-user={os.getuid()}', f'--keystone-group={os.getgid()}')
    manage('keystone-manage', 'bootstrap', '--bootstrap-password=secret', '--bootstrap-region-id=RegionOne',
           f'--bootstrap-public-url={ADMIN["auth_url"]}')
    return application('keystone.wsgi.api')


def glance():
    store = dict(filesystem_store_datadir=f'{DIR}/images')  # Or it makes /var/lib/glance.
    configure('glance', dict(enabled_backends='files:file'), glance_store=dict(default_backend='files'),
              files=store, os_glance_staging_store=store, os_glance_tasks_store=store,
              paste_deploy=dict(flavor='keystone', config_file=f'{ETC}/glance/glance-api-paste.ini'))
    os.symlink('glance.conf', f'{DIR}/glance-api.conf')
    manage('glance-manage', 'db', 'sync')
    return application('glance.wsgi.api')


def placement():
    configure('placement', placement_database=dict(database('placement'), sync_on_startup=True))
    return application('placement.wsgi.api')


def neutron():
    configure('neutron',
              dict(core_plugin='ml2', service_plugins='router', api_paste_config=f'{ETC}/neutron/api-paste.ini',
                   notify_nova_on_port_status_changes=False, notify_nova_on_port_data_changes=False,
                   agent_down_time=86400, dhcp_agent_notification=False, router_auto_schedule=False),
              ml2=dict(type_drivers='local', project_network_types='local', mechanism_drivers='openvswitch',
                       extension_drivers='port_security'),
              quotas=dict(quota_driver='neutron.db.quota.driver_null.DbQuotaDriverNull'))
    os.environ['OS_NEUTRON_CONFIG_FILES'] = 'neutron.conf'
    from neutron.db.migration.models import head
    create_tables('neutron', head.get_metadata())
    app = application('neutron.wsgi.api')

    # In place of the agents: report one on each host, so that ports bind, and report floating IPs active.
    from neutron_lib import context
    from neutron_lib.callbacks import registry
    from neutron_lib.plugins import directory
    for host in ZONES:
        directory.get_plugin().create_or_update_agent(context.get_admin_context(), dict(
            agent_type='Open vSwitch agent', binary='none', host=host, topic='N/A', configurations={}))

    def activate(resource, event, trigger, payload):
        directory.get_plugin('L3_ROUTER_NAT').update_floatingip_status(
            context.get_admin_context(), payload.resource_id, 'ACTIVE')
    registry.subscribe(activate, 'floatingip', 'after_update')
    return app


def octavia():
    ca, key = f'{DIR}/ca.pem', f'{DIR}/ca.key'  # It signs a certificate even for a no-op amphora.
    subprocess.run(f'openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=ca -out {ca} -keyout {key}'.split(), check=True)
    configure('octavia', service_auth=AUTH, neutron=AUTH, oslo_messaging=dict(topic='octavia'),
              certificates=dict(cert_manager='noop_cert_manager', ca_certificate=ca, ca_private_key=key),
              controller_worker=dict(amphora_driver='amphora_noop_driver', compute_driver='compute_noop_driver',
                                     client_ca=ca, image_driver='image_noop_driver',
                                     network_driver='allowed_address_pairs_driver'))
    from octavia.db import base_models, models
    create_tables('octavia', base_models.BASE.metadata)
    # No transactions, for it nests them. No foreign keys, for only its migrations fill its lookup tables.
    begin_with('PRAGMA foreign_keys = OFF')
    app = application('octavia.wsgi.api')

    from oslo_config import cfg
    from octavia.controller.queue.v2 import consumer
    from octavia.controller.worker.v2.tasks import network_tasks
    from octavia.network.drivers.noop_driver import driver
    # The API makes a real VIP port in Neutron. The worker has no amphora to plug.
    network_tasks.BaseNetworkTask.network_driver = driver.NoopNetworkDriver()
    consumer.ConsumerService(0, cfg.CONF).run()
    return app


def cinder():
    configure('cinder', dict(api_paste_config=f'{ETC}/cinder/api-paste.ini', enabled_backends='fake', my_ip='127.0.0.1',
                             glance_api_servers=URL['glance'], scheduler_default_filters='AvailabilityZoneFilter',
                             service_down_time=86400, report_interval=3600,
                             resource_query_filters_file=f'{ETC}/cinder/resource_filters.json'),
              fake=dict(volume_driver='cinder.tests.fake_driver.FakeLoggingVolumeDriver', target_helper='fake'))
    os.environ['OS_CINDER_DISABLE_EVENTLET_PATCHING'] = '1'
    manage('cinder-manage', 'db', 'sync')
    from cinder import monkey_patch
    monkey_patch.patch(backend='threading')
    begin_with('BEGIN IMMEDIATE')
    app = application('cinder.wsgi.api')

    from cinder import service
    from cinder.tests import fake_driver
    fake_driver.FakeLoggingVolumeDriver.clone_image = lambda *args: (None, True)  # Or it attaches over iSCSI.
    service.Service.create(binary='cinder-volume', host='storage@fake', service_name='fake').start()
    service.Service.create(binary='cinder-scheduler').start()
    return app


def nova():
    configure('nova', dict(compute_driver='fake.FakeDriver', my_ip='127.0.0.1', service_down_time=86400,
                           report_interval=3600),
              api_database=database('nova-api'), placement=AUTH, neutron=AUTH, service_user=AUTH, cinder=AUTH,
              vnc=dict(enabled=False), quota=dict(driver='nova.quota.NoopQuotaDriver'))
    os.environ['OS_NOVA_CONFIG_FILES'] = f'{ETC}/nova/api-paste.ini;nova.conf'
    manage('nova-manage', 'api_db', 'sync')
    manage('nova-manage', 'cell_v2', 'map_cell0', '--database_connection', database('nova-cell0')['connection'])
    manage('nova-manage', 'cell_v2', 'create_cell')
    manage('nova-manage', 'db', 'sync')
    begin_with('BEGIN IMMEDIATE')
    app = application('nova.wsgi.osapi_compute')

    from nova import context, objects, service
    wait_for('placement', 'neutron')
    while not os.path.exists(f'{DIR}/clouds.yaml'):  # The catalog is complete.
        time.sleep(0.2)
    service.Service.create(binary='nova-conductor', topic='conductor').start()
    for host in ZONES:
        service.Service.create(binary='nova-compute', topic='compute', topic_alt='compute-alt', host=host).start()
    objects.host_mapping.discover_hosts(context.get_admin_context())
    service.Service.create(binary='nova-scheduler', topic='scheduler').start()
    return app


def serve(name):
    # Only Nova takes requests in parallel. No other service is called back while it answers.
    bases = (socketserver.ThreadingMixIn,) * (name == 'nova') + (simple_server.WSGIServer,)
    server = type('Server', bases, dict(request_queue_size=128))
    simple_server.ServerHandler.os_environ = {}
    simple_server.make_server('127.0.0.1', PORTS[name], globals()[name](), server).serve_forever()


def main():
    import json, openstack
    os.makedirs(DIR)
    for name in PORTS:
        subprocess.Popen([sys.executable, __file__, DIR, name], stdout=open(f'{DIR}/{name}.log', 'w'),
                         stderr=subprocess.STDOUT, preexec_fn=lambda: ctypes.CDLL(None).prctl(1, signal.SIGKILL))
    signal.signal(signal.SIGCHLD, lambda *_: sys.exit(f'a service has ended: see {DIR}/*.log'))
    wait_for('keystone')
    admin = openstack.connection.Connection(auth=ADMIN)
    for kind, url in {'image': URL['glance'], 'placement': URL['placement'], 'network': URL['neutron'],
                      'load-balancer': URL['octavia'], 'compute': URL['nova'] + '/v2.1',
                      'block-storage': URL['cinder'] + '/v3'}.items():
        admin.identity.create_endpoint(service_id=admin.identity.create_service(type=kind, name=kind).id,
                                       interface='public', url=url, region_id='RegionOne')
    admin.grant_role('service', user='admin', project='admin')
    # The provider gets an ordinary member of an ordinary project.
    project = admin.identity.create_project(name='fleet', domain_id='default')
    admin.identity.create_user(name='fleet', password='secret', domain_id='default')
    admin.grant_role('member', user='fleet', project='fleet')
    member = dict(auth=dict(ADMIN, username='fleet', project_name='fleet'), region_name='RegionOne')
    with open(f'{DIR}/clouds.yaml', 'w') as file:
        json.dump(dict(clouds=dict(openstack=member, secure=member, admin=dict(auth=ADMIN))), file)

    wait_for(*PORTS)
    admin, fleet = (openstack.connection.Connection(auth=auth) for auth in (ADMIN, member['auth']))
    for zone in ZONES:
        admin.compute.add_host_to_aggregate(admin.compute.create_aggregate(name=zone, availability_zone=zone), zone)
    for name in 'm1.large', 'm1.xlarge':
        admin.compute.create_flavor(name=name, ram=512, vcpus=1, disk=1)
    image = admin.image.post('/images', json=dict(
        name='ubuntu-2404-kube-v1.34.3', id='7d3c1a52-5b1e-4f0a-9c44-2e8f6b0d9a17', visibility='public',
        disk_format='raw', container_format='bare')).json()
    admin.image.put(f'/images/{image["id"]}/file', data=b'0' * 1024,
                    headers={'content-type': 'application/octet-stream'}).raise_for_status()
    public = admin.network.create_network(name='public', is_router_external=True)
    admin.network.create_subnet(network_id=public.id, name='public', cidr='203.0.113.0/24', ip_version=4)
    admin.network.create_ip(floating_network_id=public.id, floating_ip_address='203.0.113.99', project_id=project.id)
    fleet.compute.create_keypair(name='ops', public_key='ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI' + 'A' * 43)
    router = fleet.network.create_router(name='router', external_gateway_info=dict(network_id=public.id))
    prod = fleet.network.create_network(name='prod')
    for n in 1, 2, 3:
        own = fleet.network.create_network(name=f'net-az{n}')
        for network, name, cidr in (prod, f'prod-az{n}', f'10.0.{n}.0/24'), (own, f'nodes-az{n}', f'10.{n}.0.0/24'):
            subnet = fleet.network.create_subnet(network_id=network.id, name=name, cidr=cidr, ip_version=4)
            fleet.network.add_interface_to_router(router, subnet=subnet.id)
    print('ready', flush=True)
    signal.pause()


serve(sys.argv[2]) if len(sys.argv) > 2 else main()
